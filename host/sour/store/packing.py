"""How values are written in columns."""

import threading
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
import zstandard

from sour.model.objects import Reference
from sour.model.text import Text

IN_LIST = "in (select value from json_each(?))"


class _Codecs(threading.local):
    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=3, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codecs = _Codecs()


def pack(value: Text | list[Reference]) -> bytes:
    return _codecs.compress(msgspec.json.encode(value))


def unpack_text(blob: bytes | None) -> Text:
    return msgspec.json.decode(_codecs.decompress(blob), type=Text) if blob else Text()


def unpack_references(blob: bytes | None) -> list[Reference]:
    return msgspec.json.decode(_codecs.decompress(blob), type=list[Reference]) if blob else []


def stamp(moment: datetime) -> str:
    """ISO 8601 in UTC, of one length, so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def id_list(ids: Iterable[int | str]) -> str:
    """For `IN_LIST`, which has no limit on its length."""
    return msgspec.json.encode(list(ids)).decode()
