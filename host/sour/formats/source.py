"""An open file, gzipped or not, whose beginning can be looked at."""

import contextlib
import gzip
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from sour_schema.limits import MAX_MESSAGE_BYTES

_HEAD_BYTES = 1 << 16
NOT_UTF_8 = "it is not UTF-8; save the file as UTF-8"


class Unreadable(Exception):
    """The rest of a file cannot be read. The message names the cause and the fix."""


def is_unicode(text: str) -> bool:
    """False if the text holds bytes that could not be decoded."""
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeEncodeError:
        return False


class Source:
    def __init__(self, path: Path, name: str, file: io.BufferedReader, scratch: Path) -> None:
        self.path = path
        self.name = name
        self.scratch = scratch
        """A folder for copies, closed to other users."""
        self.file = file
        """As it is on disk."""
        self._size = max(path.stat().st_size, 1)
        self.gzipped = file.peek(2)[:2] == b"\x1f\x8b"
        self.stream = cast(IO[bytes], gzip.GzipFile(fileobj=file) if self.gzipped else file)
        self.head = self._read_head()
        self.stream.seek(0)
        self._encoding = json.detect_encoding(self.head)
        self.start = self.head.decode(self._encoding, "ignore").lstrip("\ufeff \t\r\n")
        """The beginning, as text."""
        self.done: float | None = None
        """Set by a reader that does not go through the file from start to end."""

    def _read_head(self) -> bytes:
        head, stream = b"", cast(io.BufferedIOBase, self.stream)
        with contextlib.suppress(EOFError):  # What comes before a cut is still worth having.
            while more := stream.read1(_HEAD_BYTES - len(head)):
                head += more
        return head

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def read_share(self) -> float:
        return self.file.tell() / self._size

    @property
    def fraction(self) -> float:
        return self.read_share if self.done is None else self.done

    def text(self, encoding: str | None = None) -> io.TextIOWrapper:
        """Every kind of line end is read as a line feed."""
        self._text = io.TextIOWrapper(self.stream, encoding or self._encoding, "surrogateescape")
        return self._text  # Held, or it would close the file when its reader ends.

    def lines(self) -> Iterator[str | None]:
        """None stands for a line that is too long to hold."""
        text = self.text()
        while line := text.readline(MAX_MESSAGE_BYTES):
            whole = len(line) < MAX_MESSAGE_BYTES
            while not whole and line and not line.endswith("\n"):
                line = text.readline(MAX_MESSAGE_BYTES)
            yield line.strip().lstrip("\ufeff") if whole else None
