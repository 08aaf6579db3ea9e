"""Copies a SQLite file that another program may hold locked, and be writing to."""

import contextlib
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from sour.formats.source import Source, Unreadable

SQLITE_MAGIC = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-journal")
_TRIES = 20


def _state(path: Path) -> list[tuple[str, int, int]]:
    found = []
    for suffix in ("", *_COMPANIONS):
        with contextlib.suppress(FileNotFoundError):
            stat = Path(f"{path}{suffix}").stat()
            found.append((suffix, stat.st_size, stat.st_mtime_ns))
    return found


def _copy(path: Path, target: Path) -> bool:
    """False if the files changed meanwhile, since the copy may then be torn."""
    before = _state(path)
    for suffix in _COMPANIONS:
        Path(f"{target}{suffix}").unlink(missing_ok=True)
    with contextlib.suppress(FileNotFoundError):
        for suffix, *_ in before:
            shutil.copyfile(f"{path}{suffix}", f"{target}{suffix}")
    return _state(path) == before


@contextlib.contextmanager
def live_copy(source: Source) -> Iterator[Path]:
    """SQLite never opens the source, as even a reader would lock it and write beside it.

    Opening the copy replays its log, or rolls back a transaction that was under way.
    """
    with tempfile.TemporaryDirectory(dir=source.scratch) as folder:
        target = Path(folder) / "library.db"
        if source.gzipped:
            with target.open("wb") as file:
                shutil.copyfileobj(source.stream, file)
        else:
            for attempt in range(_TRIES):
                if _copy(source.path.resolve(), target):
                    break
                time.sleep(0.02 * attempt)
            else:
                raise Unreadable("it keeps changing; close the browser and import it again")
        try:
            yield target
        except sqlite3.DatabaseError as error:
            raise Unreadable(f"it is damaged, or laid out in an unknown way ({error})") from error
