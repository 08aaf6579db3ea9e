"""Measures all that can be measured on one library, on a copy of it."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench import footprint
from bench.browser import browsing
from bench.features import Feature, features
from bench.fetching import fetching_features
from bench.large import Large
from bench.real import RealPage, write_pages
from bench.synthetic import Reader, markup
from bench.timing import latencies, percentiles, seconds
from e2e.driver.installation import Installation

PARTS = ("start", "python", "command", "browser", "captures", "upkeep")
_PROCESSES = 20
_VIEWS = 30
_TYPED_QUERIES = 10
_TRACED_PAGES = 15
_REPLAYED = 20
_IMPORTED = 1_000
_CAPTURES, _CAPTURES_AT = 10_000, 100_000


@contextlib.contextmanager
def _copy_of(large: Large) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory(dir=large.home.root.parent) as folder:
        installed = Installation(Path(sys.executable).with_name("sour"), Path(folder))
        left_out = shutil.ignore_patterns("backups", "run")
        shutil.copytree(large.home.root, installed.home.root, ignore=left_out)
        try:
            yield installed
        finally:
            installed.stop()


class Trial:
    """It has a method for each of `PARTS`, which returns that part's figures by name."""

    def __init__(
        self,
        large: Large,
        installed: Installation,
        real: list[RealPage],
        articles: list[bytes],
        stack: contextlib.ExitStack,
    ) -> None:
        self._large = large
        self._installed = installed
        self._real = real
        self._articles = articles
        self._queries = large.queries()
        self._library = installed.connect()
        self._features = features(self._library, self._queries)
        site = installed.folder / "site"
        self._features |= stack.enter_context(fetching_features(self._library, site))
        footprint.wait_until_caught_up(self._library)

    def _each(self, interface: str) -> Iterator[tuple[str, Feature, Callable[[Any], Any]]]:
        for name, feature in self._features.items():
            if ask := getattr(feature, interface):
                yield name, feature, ask

    def start(self) -> dict[str, float]:
        return {
            "seconds": footprint.start_to_first_answer(self._installed, self._queries),
            "KB a page": footprint.kilobytes_a_page(self._large.home, self._large.count),
        }

    def python(self) -> dict[str, Any]:
        return {name: latencies(ask, one.inputs) for name, one, ask in self._each("python")}

    def command(self) -> dict[str, Any]:
        def run(arguments: list[str]) -> None:
            self._installed.run(*arguments)

        return {
            name: latencies(run, map(arguments, one.inputs[:_PROCESSES]))
            for name, one, arguments in self._each("command")
        }

    def browser(self) -> dict[str, Any]:
        """With a new daemon, so that its memory is that of browsing and searching."""
        self._installed.stop()
        with browsing(self._installed) as browser:
            times = {
                "capture to sidebar": browser.capture_to_sidebar(self._articles),
                "keystroke": browser.keystroke_to_results(self._queries[:_TYPED_QUERIES]),
            }
            idle = footprint.memory(self._installed.home)
            idle["processor"] = footprint.idle_milliseconds(self._installed.home)
            for name, one, view in self._each("view"):
                times[name] = browser.views([*map(view, one.inputs[-_VIEWS:])])
            times[f"replaying {_REPLAYED} pages"] = browser.replays(_REPLAYED)
            tasks = browser.our_tasks(self._articles[:_TRACED_PAGES])
        idle["longest task in a tab"] = 1000 * max(clock for clock, _ in tasks)
        return {name: percentiles(taken) for name, taken in times.items()} | {"footprint": idle}

    def _new_pages(self, count: int, seed: int) -> Iterator[tuple[str, str]]:
        pages = Reader(self._real, count, seed=seed).pages()
        return ((f"{page.url}-{seed}", markup(page.versions[0])) for page in pages)

    def captures(self) -> dict[str, Any]:
        if self._large.count != _CAPTURES_AT:
            return {}
        pages = self._new_pages(_CAPTURES, seed=1)
        return {"MB": footprint.memory_over_captures(self._installed.home, pages, _CAPTURES)}

    def upkeep(self) -> dict[str, float]:
        """Seconds, for what goes through the whole library."""
        folder, url = self._installed.folder, self._features["related"].inputs[0]
        (folder / "shared").mkdir()
        write_pages(folder / "new.cbl.gz", self._new_pages(_IMPORTED, seed=2))
        jobs = {
            f"importing {_IMPORTED:,} pages": ["import", folder / "new.cbl.gz"],
            "backup": ["backup", folder / "backup.db"],
            "export": ["export", folder / "all.cbl.gz"],
            "forgetting a page": ["forget", "--yes", url],
            "the first sync": ["sync", folder / "shared"],
            "a later sync": ["sync"],
        }
        return {name: seconds(partial(self._installed.run, *job)) for name, job in jobs.items()}


def measure(
    large: Large, real: list[RealPage], articles: list[bytes], parts: list[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    with _copy_of(large) as installed, contextlib.ExitStack() as stack:
        trial = Trial(large, installed, real, articles, stack)
        for part in parts:
            yield part, getattr(trial, part)()
