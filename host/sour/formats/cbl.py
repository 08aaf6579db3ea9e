"""Reads CBL, the Conceptualization Batch Language: JSON Lines, plain or gzipped."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from sour.model.errors import SourError
from sour.model.unicode import decode_json
from sour_schema.limits import MAX_MESSAGE_BYTES
from sour_schema.requests import Capture, Visit


class PageRecord(msgspec.Struct):
    type: Literal["page"]
    url: str
    html: str | None = None
    text: str | None = None
    title: str | None = None
    at: str | None = None


class _BareRecord(PageRecord, forbid_unknown_fields=True):
    """In a record with no content, an unknown field is most likely the content, misspelt."""


class Line(NamedTuple):
    number: int
    fraction: float
    """How much of the file has been read."""
    record: Capture | str
    """The page, or what is wrong with the line."""


def _moment(at: str | None) -> datetime:
    try:
        return datetime.fromisoformat(at.strip()).astimezone(UTC) if at else datetime.now(UTC)
    except (ValueError, OverflowError, OSError) as error:
        raise ValueError('"at" is not an ISO time such as 2026-05-03T14:00:00Z') from error


def _capture(line: str) -> Capture:
    data = line.encode()
    record: PageRecord = decode_json(data, PageRecord)
    if not record.html and record.text:
        record.html = None
    if record.html is None and record.text is None:
        decode_json(data, _BareRecord)
    # The same record is the same visit, so importing it twice changes nothing.
    uid = hashlib.blake2b(msgspec.msgpack.encode(record), digest_size=16).hexdigest()
    kind = "text/html" if record.html is not None else "text/plain" if record.text else ""
    visit = Visit(uid, _moment(record.at))
    return Capture(
        record.url, visit, record.html, record.text, title=record.title or "", media_type=kind
    )


def _record(line: str) -> Capture | str:
    try:
        return _capture(line)
    except UnicodeEncodeError:
        return "it is not UTF-8"
    except msgspec.ValidationError as error:
        return f"it is not a page record ({error})"
    except (msgspec.DecodeError, RecursionError):
        return "it is not one whole JSON object"
    except ValueError as error:
        return str(error)


def _text_lines(text: io.TextIOWrapper) -> Iterator[str | None]:
    """None stands for a line that is too long to hold."""
    while line := text.readline(MAX_MESSAGE_BYTES):
        whole = len(line) < MAX_MESSAGE_BYTES
        while not whole and line and not line.endswith("\n"):
            line = text.readline(MAX_MESSAGE_BYTES)
        yield line if whole else None


def check_readable(path: Path) -> None:
    if not path.is_file():
        problem = "is not a plain file" if path.exists() else "does not exist"
        raise SourError("bad_input", f"{path} {problem}. Give the path of a CBL file.")


def read_cbl(path: Path) -> Iterator[Line]:
    number = 0
    try:
        size = max(path.stat().st_size, 1)
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            encoding = json.detect_encoding(stream.peek(4)[:4])
            text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
            for number, line in enumerate(_text_lines(text), 1):
                if line is None:
                    yield Line(
                        number, file.tell() / size, f"it is over {MAX_MESSAGE_BYTES >> 20} MiB"
                    )
                elif line := line.strip().lstrip("\ufeff"):
                    yield Line(number, file.tell() / size, _record(line))
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        yield Line(number + 1, 1, f"the file cannot be read from here on ({error})")
