"""Imports the files that are dropped into the home's inbox."""

import shutil
import time
import zipfile
from pathlib import Path

from sour.formats.detect import File
from sour.index.background import Background
from sour.service.handlers import chore
from sour.service.importing.files import policy_for
from sour.service.importing.importer import Importer
from sour.service.importing.tally import Tally
from sour.service.library import Library
from sour.service.watching import Watch
from sour.store.forgetting import erasures
from sour_schema.exchange import Imported

_SETTLED_SECONDS = 1.0
_LOOK_SECONDS = 300.0
_UNFINISHED = (".part", ".partial", ".tmp", ".crdownload", "~")
_REPORT = ".report.txt"
_MOST_PROBLEMS = 10_000


def _state(path: Path) -> tuple[int, int]:
    stat = path.stat()
    return stat.st_size, stat.st_mtime_ns


@chore
class Inbox(Background):
    """A file that has loaded is deleted, since it holds pages that may later be forgotten.

    One with bad lines goes to `failed/`, which forgetting empties. One of which nothing loaded
    goes to `refused/`, and stays.
    """

    def __init__(self, library: Library) -> None:
        super().__init__("inbox")
        self._library = library
        self._folder = library.home.root / "inbox"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._watch = Watch(lambda _: self.wake())
        self._seen: dict[Path, tuple[tuple[int, int], float]] = {}
        self._erased = -1

    def _settled(self) -> Path | None:
        """A file that has stopped growing. Its own dates may be those of its original."""
        now, before = time.monotonic(), self._seen
        self._seen = {}
        for path in sorted(self._folder.iterdir()):
            if path.is_file() and path.name[0] != "." and not path.name.endswith(_UNFINISHED):
                state = _state(path)
                self._seen[path] = (
                    before[path] if before.get(path, [0])[0] == state else (state, now)
                )
        return next((p for p, (_, at) in self._seen.items() if now - at >= _SETTLED_SECONDS), None)

    def _set_aside(self, path: Path, done: Imported) -> None:
        folder = self._folder / ("failed" if done.added or done.present else "refused")
        folder.mkdir(exist_ok=True)
        target = folder / path.name
        while target.exists():
            target = target.with_name(f"again-{target.name}")
        lines = "".join(f"{line}\n" for line in done.problems + done.notices)
        Path(f"{target}{_REPORT}").write_text(lines, "utf-8")
        path.replace(target)

    def _load(self, path: Path) -> None:
        self.busy, tally = True, Tally(_MOST_PROBLEMS)
        policy = policy_for(self._library, trusted=False)
        if path.samefile(self._library.home.database):
            tally.fail(path.name, "it is this library itself")
        elif zipfile.is_zipfile(path):  # Deleting it would lose whatever else it holds.
            tally.fail(path.name, "it is a zip archive; import it with `sour import`")
        else:
            Importer(self._library, policy, tally).run([File(path, path.name)], self.go_on)
        if _state(path) != self._seen[path][0]:
            return  # More was written meanwhile.
        if tally.done.failed or tally.done.notices:
            self._set_aside(path, tally.done)
        else:
            path.unlink()

    def _erase(self) -> None:
        db = self._library.db
        if (count := erasures(db)) != (db.state("inbox_erased") or 0):
            if (self._folder / "failed").exists():
                shutil.rmtree(self._folder / "failed")
            with db.transaction():
                db.set_state("inbox_erased", count)
        self._erased = count

    def step(self) -> bool:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._watch.follow(self._folder)
        self._erase()
        if path := self._settled():
            self._load(path)
        self.longest_sleep = _SETTLED_SECONDS / 2 if self._seen else _LOOK_SECONDS
        return path is not None

    @property
    def warning(self) -> str | None:
        report = next(self._folder.glob(f"*/*{_REPORT}"), None)
        if report:
            return f"A file in the inbox did not load in full. Read {report}, then delete it."
        return super().warning

    def close(self) -> None:
        self._watch.close()
