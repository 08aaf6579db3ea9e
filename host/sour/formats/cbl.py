"""Reads and writes CBL, the Conceptualization Batch Language: JSON Lines, one record a line."""

import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from sour.formats.entries import Document, Entry, Item, Problem, Said
from sour.formats.source import NOT_UTF_8, Source, Unreadable
from sour.model.kept import KeptPage, Tombstone
from sour.model.unicode import decode_json
from sour_schema.catalogue import STATEMENTS
from sour_schema.limits import MAX_MESSAGE_BYTES
from sour_schema.requests import Capture, Visit
from sour_schema.statement import Statement

VERSION = 1
_LINE_BYTES = MAX_MESSAGE_BYTES // 4
_VISITS_A_LINE = 20_000
_TYPE = re.compile(r'"type"\s*:\s*"(\w+)"')


class Header(msgspec.Struct, tag_field="type", tag="cbl"):
    """Optional. A file of a later version is refused."""

    version: int


class PageRecord(msgspec.Struct):
    """One visit to a page, with its content if there is any."""

    type: Literal["page"]
    url: str
    html: str | None = None
    text: str | None = None
    title: str | None = None
    at: str | None = None


class _BareRecord(PageRecord, forbid_unknown_fields=True):
    """In a record with no content, an unknown field is most likely the content, misspelt."""


class _Kind(msgspec.Struct):
    type: str
    inserted_at: Any = None


def is_cbl(source: Source) -> bool:
    """Records of a known type, among a few bad lines. A manual may quote some, too."""
    lines = [line.strip() for line in re.split(r"[\r\n]+", source.start)]
    objects = [line for line in lines if line.startswith("{")]
    types = {found[1] for line in objects if (found := _TYPE.search(line))}
    is_known = not types.isdisjoint({"cbl", "page", "forgotten", *STATEMENTS})
    return is_known and (lines[0] in objects or 2 * len(objects) >= len(lines))


def _moment(at: object, field: str) -> datetime:
    try:
        return datetime.fromisoformat(str(at).strip()).astimezone(UTC)
    except (ValueError, OverflowError, OSError) as error:
        raise ValueError(f'"{field}" is not an ISO time such as 2026-05-03T14:00:00Z') from error


def _document(data: bytes) -> Document:
    record: PageRecord = decode_json(data, PageRecord)
    if not record.html and record.text:
        record.html = None
    if record.html is None and record.text is None:
        decode_json(data, _BareRecord)
    # The same record is the same visit, so importing it twice changes nothing.
    uid = hashlib.blake2b(msgspec.msgpack.encode(record), digest_size=16).hexdigest()
    kind = "text/html" if record.html is not None else "text/plain" if record.text else ""
    visit = Visit(uid, _moment(record.at, "at") if record.at else datetime.now(UTC))
    return Document(
        Capture(
            record.url, visit, record.html, record.text, title=record.title or "", media_type=kind
        )
    )


def _said(data: bytes, kind: type[Statement]) -> Said:
    fields: dict[str, Any] = decode_json(data, dict[str, Any])
    at, retracted = fields.pop("stated", None), fields.pop("retracted", False)
    return Said(
        msgspec.convert(fields, kind),
        _moment(at, "stated") if at else None,
        msgspec.convert(retracted, bool),
    )


def _record(data: bytes) -> Item | None:
    kind: _Kind = decode_json(data, _Kind)
    item: Item
    if kind.type == "cbl":
        if (version := decode_json(data, Header).version) > VERSION:
            raise Unreadable(f"it is CBL version {version}; update SOUR to read it")
        return None
    if kind.type == "page":
        item = decode_json(data, KeptPage) if kind.inserted_at else _document(data)
    elif kind.type == "forgotten":
        item = decode_json(data, Tombstone)
    elif kind.type in STATEMENTS:
        item = _said(data, STATEMENTS[kind.type])
    else:
        item = Problem(f"{kind.type[:40]!r} is not a type of record")
    return item


def _item(line: str | None) -> Item | None:
    if line is None:
        return Problem(f"it is over {MAX_MESSAGE_BYTES >> 20} MiB")
    try:
        return _record(line.encode()) if line else None
    except UnicodeEncodeError:
        return Problem(NOT_UTF_8)
    except msgspec.ValidationError as error:
        return Problem(f"it is not a valid record ({error})")
    except (msgspec.DecodeError, RecursionError):
        return Problem("it is not one whole JSON object")
    except ValueError as error:
        return Problem(str(error))


def read_cbl(source: Source) -> Iterator[Entry]:
    for number, line in enumerate(source.lines(), 1):
        if (item := _item(line)) is not None:
            yield Entry(f"line {number}", item)


def _parts(page: KeptPage) -> Iterator[KeptPage]:
    bare = replace(page, visits=[], versions=[], traces=None)
    for start in range(0, len(page.visits), _VISITS_A_LINE):
        yield replace(bare, visits=page.visits[start : start + _VISITS_A_LINE])
    for version in page.versions:
        yield replace(bare, versions=[version])
    if page.traces:  # Last, since they name visits and versions.
        yield replace(bare, traces=page.traces)


def cbl_lines(record: Header | KeptPage | Said | Tombstone) -> bytes:
    """One line, or several for a page that is too large for one."""
    if isinstance(record, Said):
        fields = msgspec.to_builtins(record.statement) | {"stated": record.at}
        return (
            msgspec.json.encode(fields | ({"retracted": True} if record.retracted else {})) + b"\n"
        )
    line = msgspec.json.encode(record) + b"\n"
    if isinstance(record, KeptPage) and len(line) > _LINE_BYTES:
        return msgspec.json.Encoder().encode_lines(_parts(record))
    return line


HEADER = cbl_lines(Header(VERSION))
