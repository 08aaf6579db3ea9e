"""Copies the library while it is in use, and tells a sound copy from any other file."""

import contextlib
import sqlite3
from pathlib import Path


def tables_of(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("select name from sqlite_master where type = 'table'")}


def is_library(tables: set[str]) -> bool:
    return {"pages", "versions", "visits", "statements", "state"} <= tables


def _reading(path: Path, mode: str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True))


def copy_library(database: Path, target: Path) -> None:
    """One moment of it, without the bytes of anything deleted. It holds up no writer."""
    with _reading(database, "mode=ro") as db:
        db.execute("vacuum into ?", [str(target)])


def sound_counts(backup: Path) -> tuple[int, int] | None:
    """Its pages and visits, or None unless it is an undamaged library."""
    with contextlib.suppress(sqlite3.DatabaseError), _reading(backup, "immutable=1") as db:
        if is_library(tables_of(db)) and db.execute("pragma quick_check(1)").fetchone() == ("ok",):
            sql = "select (select count(*) from pages), (select count(*) from visits)"
            pages, visits = db.execute(sql).fetchone()
            return pages, visits
    return None
