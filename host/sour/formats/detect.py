"""Finds a file's format by its content, and reads files, folders and zip archives."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sour.formats import bookmark_json, cbl, documents, lists, session_json, takeout
from sour.formats.databases import is_database, read_database
from sour.formats.entries import Entry, Problem, Skipped
from sour.formats.netscape import is_bookmark_html, read_bookmark_html
from sour.formats.source import Source, Unreadable
from sour.formats.tables import is_table, read_table

Read = Callable[[Source], Iterator[Entry]]
_UNKNOWN = "it is in no format that SOUR reads"
_PASSED_OVER = {"node_modules", "__pycache__"}
_IN_A_ZIP = (".csv", ".json", ".html", ".cbl", ".warc", ".warc.gz")


def _is_zip(source: Source) -> bool:
    return source.head.startswith(b"PK\3\4") and not source.gzipped


def _read_zip(source: Source) -> Iterator[Entry]:
    """Pocket, Google and Safari hand their exports over zipped."""
    found = False
    with zipfile.ZipFile(source.path) as archive:
        members = [m for m in archive.infolist() if m.filename.lower().endswith(_IN_A_ZIP)]
        for number, member in enumerate(m for m in members if not m.flag_bits & 1):
            with tempfile.TemporaryDirectory(dir=source.scratch) as folder:
                copy = Path(folder) / "member"
                with archive.open(member) as packed, copy.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                for fraction, entry in read_file(File(copy, member.filename, True), copy.parent):
                    found |= entry.item != Skipped(_UNKNOWN)
                    source.done = (number + fraction) / len(members)
                    yield entry
    if not found:
        raise Unreadable("it is a zip archive with no export in it; unzip it to import documents")


_FORMATS: list[tuple[Callable[[Source], bool], Read]] = [
    (is_database, read_database),
    (documents.is_warc, documents.read_warc),
    (cbl.is_cbl, cbl.read_cbl),
    (is_bookmark_html, read_bookmark_html),
    (takeout.is_history_json, takeout.read_history_json),
    (bookmark_json.is_tree, bookmark_json.read_tree),
    (session_json.is_sessions, session_json.read_sessions),
    (takeout.is_activity, takeout.read_activity),
    (bookmark_json.is_pinboard, bookmark_json.read_pinboard),
    (lists.is_onetab, lists.read_onetab),
    (is_table, read_table),
    (lists.is_list, lists.read_list),
    (lambda source: source.suffix == ".cbl", cbl.read_cbl),
]
_LOOSE = (lists.read_onetab, read_table, lists.read_list)


class File(NamedTuple):
    path: Path
    name: str
    among_others: bool = False
    """It was not named itself, so it is no failure if it is of another kind."""
    stays: bool = False
    """Where it is, so that its path can be a page's address."""


def _reader(source: Source, file: File) -> Read | None:
    if _is_zip(source) and not file.among_others:
        return _read_zip
    kind = documents.kind_of(source)
    read = (
        None if kind == documents.PDF else next((r for fits, r in _FORMATS if fits(source)), None)
    )
    if kind == documents.MARKDOWN and read in _LOOSE:
        read = None  # A note may hold a list of links, or a table of them.
    if read is read_database and file.among_others:
        return partial(read_database, only_history=True)
    if read or (file.among_others and not (kind and file.stays)):
        return read
    if source.suffix == ".jsonl":  # Its lines will say what is wrong with them.
        return cbl.read_cbl
    if source.head.startswith(b"mozLz40"):
        raise Unreadable("it is a compressed Firefox backup; import the profile's places.sqlite")
    if not source.start:
        raise Unreadable("it is empty")
    if not kind and (source.suffix or "\0" in source.start or source.start[0] in "[{"):
        hint = "; its header must name a column url" if source.suffix == ".csv" else ""
        raise Unreadable(f"{_UNKNOWN}{hint or '; `sour import --help` lists them'}")
    if not file.stays:
        raise Unreadable("it is a document; import it from where it is kept, with `sour import`")
    return documents.read_document


def read_file(file: File, scratch: Path) -> Iterator[tuple[float, Entry]]:
    """Each entry, with how much of the file is done. Its place begins with the file's name."""
    name, place = file.name.encode(errors="replace").decode(), ""
    try:
        with file.path.open("rb") as opened:
            source = Source(file.path, name, opened, scratch)
            read = _reader(source, file)
            for place, item in read(source) if read else [Entry("", Skipped(_UNKNOWN))]:
                yield source.fraction, Entry(f"{name}, {place}" if place else name, item)
            return
    except (Unreadable, ValueError) as error:
        cause = str(error)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError) as error:
        cause = f"the file cannot be read from here on ({getattr(error, 'strerror', 0) or error})"
    yield 1, Entry(f"{name}, after {place}" if place else name, Problem(cause))


def files_under(path: Path, leaving_out: Path) -> Iterator[File]:
    """The file itself, or a folder's files at any depth, without the hidden ones."""
    if not path.is_dir():
        yield File(path, path.name, stays=True)
        return
    for parent, folders, names in os.walk(path := path.resolve()):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and name not in _PASSED_OVER and Path(parent, name) != leaving_out
        )
        for found in (Path(parent, name) for name in sorted(names) if name[0] != "."):
            if found.is_file():
                yield File(found, str(found.relative_to(path)), among_others=True, stays=True)
