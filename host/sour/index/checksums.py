"""Decides which of the text index's files to check, and when."""

import contextlib
import json
import time
from pathlib import Path

from sour.index.segments import check_file, files_of, segments_in
from sour.store.connections import Connections

_TRUSTED_SECONDS = 7 * 24 * 3600


class Checksums:
    """Reading a large index whole would delay every start.

    So a start checks the files that are not as SOUR left them, and the rest are checked in the
    background once a week.
    """

    def __init__(self, folder: Path, db: Connections) -> None:
        self._folder = folder
        self._db = db
        self._unchecked: list[str] = []

    def _files(self) -> dict[str, list[int]]:
        paths = files_of(segments_in(self._folder), self._folder)
        return {path.name: [(s := path.stat()).st_size, s.st_mtime_ns] for path in paths}

    def remember(self) -> None:
        """Call it when nothing is writing. A file known before keeps the marks it had then."""
        known = json.loads(self._db.state("files") or "{}")
        files = {name: known.get(name, marks) for name, marks in self._files().items()}
        with self._db.transaction():
            self._db.set_state("files", json.dumps(files))
            self._db.set_state("checked", self._db.state("checked") or time.time())

    def check_changed(self) -> None:
        known, files = json.loads(self._db.state("files") or "{}"), self._files()
        for name, marks in files.items():
            if known.get(name) != marks:
                check_file(self._folder / name)
        if files != known:
            with self._db.transaction():
                self._db.set_state("files", json.dumps(files))
        if not 0 <= time.time() - (self._db.state("checked") or time.time()) < _TRUSTED_SECONDS:
            self._unchecked = list(files)

    def check_next(self) -> bool:
        """True if more are due."""
        if not self._unchecked:
            return False
        with contextlib.suppress(FileNotFoundError):  # It may have been merged away.
            check_file(self._folder / self._unchecked.pop())
        if not self._unchecked:
            with self._db.transaction():
                self._db.set_state("checked", time.time())
        return bool(self._unchecked)
