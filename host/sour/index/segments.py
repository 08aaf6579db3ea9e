"""Reads tantivy's files, for what its Python API does not tell."""

import json
import struct
import zlib
from pathlib import Path

import msgspec

LIST = "meta.json"
TERMS = "terms.db"
"""SOUR's own file among them."""

_FOOTER_END = struct.Struct("<II")


class Segment(msgspec.Struct):
    segment_id: str
    max_doc: int
    """With the deleted ones."""


class _List(msgspec.Struct):
    segments: list[Segment]


def segments_in(folder: Path) -> list[Segment]:
    return msgspec.json.decode((folder / LIST).read_bytes(), type=_List).segments


def files_of(segments: list[Segment], folder: Path) -> list[Path]:
    names = {segment.segment_id.replace("-", "") for segment in segments}
    return [path for path in folder.iterdir() if path.name.partition(".")[0] in names]


def check_file(path: Path) -> None:
    """tantivy ends each with a checksum, but never looks at it."""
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
