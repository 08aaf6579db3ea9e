"""Checks the text index's files. tantivy ends each with a checksum, but never looks at it."""

import contextlib
import json
import struct
import time
import zlib
from pathlib import Path

from sour.store.connections import Connections

_FOOTER_END = struct.Struct("<II")
_TRUSTED_SECONDS = 7 * 24 * 3600


def _check(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(-_FOOTER_END.size, 2)
        length, _ = _FOOTER_END.unpack(file.read())
        left = file.seek(-_FOOTER_END.size - length, 2)
        expected, crc = json.loads(file.read(length))["crc"], 0
        file.seek(0)
        while left and (data := file.read(min(left, 1 << 20))):
            crc, left = zlib.crc32(data, crc), left - len(data)
    if crc != expected:
        raise ValueError("a segment fails its checksum")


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
        segments = json.loads((self._folder / "meta.json").read_bytes())["segments"]
        names = {segment["segment_id"].replace("-", "") for segment in segments}
        paths = [path for path in self._folder.iterdir() if path.name.partition(".")[0] in names]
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
                _check(self._folder / name)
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
            _check(self._folder / self._unchecked.pop())
        if not self._unchecked:
            with self._db.transaction():
                self._db.set_state("checked", time.time())
        return bool(self._unchecked)
