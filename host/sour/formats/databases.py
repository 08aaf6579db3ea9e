"""Reads a SQLite file: a browser's history, or a backup of a library."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from sour.formats.entries import Entry, Skipped
from sour.formats.histories import read_history
from sour.formats.library_records import library_records
from sour.formats.live_copy import SQLITE_MAGIC, live_copy
from sour.formats.source import Source, Unreadable
from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.backups import is_library, tables_of
from sour.store.database import open_database
from sour.store.pages import counts


def is_database(source: Source) -> bool:
    return source.head.startswith(SQLITE_MAGIC)


def _read_backup(copy: Path, source: Source) -> Iterator[Entry]:
    try:
        db = open_database(Home(copy.parent))  # Which brings an older one up to date.
    except SourError as error:
        raise Unreadable(error.message.replace(str(copy), "it")) from error
    with contextlib.closing(db):
        pages = max(counts(db)[0], 1)
        for number, record in enumerate(library_records(db), 1):
            source.done = min(number / pages, 1)
            yield Entry(f"record {number}", record)


def read_database(source: Source, *, only_history: bool = False) -> Iterator[Entry]:
    """A folder may hold any program's database, and a backup of pages forgotten since."""
    source.done = 0
    with live_copy(source) as copy:
        with contextlib.closing(sqlite3.connect(copy)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            tables = tables_of(db)
            if history := read_history(db, tables, source):
                yield from history
                return
        if only_history:
            yield Entry("", Skipped("it is a database, but not a browser's history"))
            return
        if not is_library(tables):
            raise Unreadable(
                "it is a database, but not a history; give History, places.sqlite or History.db"
            )
        yield from _read_backup(copy, source)
