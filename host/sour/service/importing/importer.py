"""Runs an import: reads files, and keeps their entries in order, a batch at a time."""

import contextlib
import shutil
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from itertools import starmap
from pathlib import Path
from typing import Any

from sour.formats.detect import File, read_file
from sour.formats.entries import Document, Entry, Said, Visited
from sour.model.home import Home
from sour.model.kept import KeptPage
from sour.service.handlers import Report
from sour.service.importing.admitting import admitted
from sour.service.importing.examining import WORKERS, Examiners
from sour.service.importing.keeping import Keeper
from sour.service.importing.policy import Policy
from sour.service.importing.tally import Tally
from sour.service.library import Library
from sour.store.rules import load_rules
from sour.store.visits import has_visit
from sour_schema.messages import RulesChanged
from sour_schema.rules import SiteRule

_BATCH = 4096
"""In visits. Small enough that a capture never waits long for the writer."""
_TEXT_WEIGHT = _BATCH // 64
_BYTES_A_BATCH = 1 << 20


def scratch_folder(home: Home) -> Path:
    """For copies of files that are being imported. It is emptied when the daemon starts."""
    return home.run / "scratch"


def empty_scratch(home: Home) -> None:
    shutil.rmtree(scratch_folder(home), ignore_errors=True)


def _is_site_rule(item: object) -> bool:
    """One ends its batch, since it decides how later pages are read."""
    return isinstance(item, Said) and isinstance(item.statement, SiteRule)


def _weight(item: object) -> int:
    match item:
        case Visited():
            return 1 + len(item.visits)
        case KeptPage():
            return 2 + len(item.visits) + _TEXT_WEIGHT * len(item.versions)
        case Document(capture):
            size = len(capture.html or capture.text or capture.pdf or "")
            return max(2 * _TEXT_WEIGHT, _BATCH * size // _BYTES_A_BATCH)
    return _BATCH if _is_site_rule(item) else 8


def _with_readings(batch: list[Entry], readings: Future[list[Any]]) -> list[Entry]:
    found = iter(readings.result())
    return [Entry(e.place, next(found)) if isinstance(e.item, Document) else e for e in batch]


class Importer:
    def __init__(self, library: Library, policy: Policy, tally: Tally) -> None:
        self._library = library
        self._policy = policy
        self._tally = tally
        self.keeper = Keeper(library.db, policy, tally)

    def _batches(self, entries: Iterable[Entry]) -> Iterator[list[Entry]]:
        batch, weight = [], 0
        for entry in entries:
            weight += _weight(item := entry.item)
            if isinstance(item, Document) and has_visit(
                self._library.db, item.capture.visit.id, with_content=True
            ):
                self._tally.keep(0)
            else:
                batch.append(entry)
            if weight >= _BATCH:
                yield batch
                batch, weight = [], 0
        yield batch

    def _examined(
        self, batches: Iterable[list[Entry]], examiners: Examiners
    ) -> Iterator[list[Entry]]:
        """In order. The workers read a few batches ahead of the one that is being kept."""
        ahead: deque[tuple[list[Entry], Future[list[Any]]]] = deque()
        for batch in batches:
            documents = [item for _, item in batch if isinstance(item, Document)]
            if documents:
                ahead.append((batch, examiners.submit_all(documents, self.keeper.gate.sites)))
            most = 2 * WORKERS if documents and not _is_site_rule(batch[-1].item) else 0
            while ahead and (len(ahead) > most or ahead[0][1].done()):
                yield _with_readings(*ahead.popleft())
            if not documents:
                yield batch
        yield from starmap(_with_readings, ahead)

    def _keep(self, entries: list[Entry]) -> None:
        sites = self.keeper.gate.sites
        self.keeper.keep(entries if self._policy.own_machine else [*admitted(entries)])
        if self.keeper.gate.sites != sites:
            self._library.announce(RulesChanged(load_rules(self._library.db)))
        # Pages with text are indexed and embedded meanwhile. A history is quicker left alone.
        if any(not isinstance(item, Visited) for _, item in entries):
            self._library.wake()

    def read(self, files: list[File], report: Report) -> None:
        """What is kept stays if it is interrupted, and is found present the next time."""

        def entries(scratch: Path) -> Generator[Entry, None, None]:
            for done, file in enumerate(files):
                entry = None
                for fraction, entry in read_file(file, scratch):
                    report((done + min(fraction, 1)) / len(files))
                    yield entry
                if not entry and not self._policy.own_machine:
                    self._tally.notice(f"{file.name} holds no entries.")

        parent = scratch_folder(self._library.home)
        parent.mkdir(exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=parent) as scratch,
            contextlib.closing(entries(Path(scratch))) as found,
            contextlib.closing(Examiners()) as examiners,
        ):
            for batch in self._examined(self._batches(found), examiners):
                self._keep(batch)

    def run(self, files: list[File], report: Report) -> None:
        with self._library.indexer.importing(), self._library.db.in_bulk():
            try:
                self.read(files, report)
            finally:
                self.keeper.join_trails()
                self._library.wake()
        self._library.changed()
