"""Copies the library while it is in use, and tells a sound copy from any other file."""

import contextlib
import sqlite3
from pathlib import Path

from sour.model.errors import SourError
from sour.store.reading_only import read_only


def tables_of(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("select name from sqlite_master where type = 'table'")}


def is_library(tables: set[str]) -> bool:
    return {"pages", "versions", "visits", "statements", "state"} <= tables


def copy_database(database: Path, target: Path) -> None:
    """One moment of it, without the bytes of anything deleted. It holds up no writer."""
    with read_only(database) as db:
        db.execute("vacuum into ?", [str(target)])


def is_backup(path: Path) -> bool:
    with contextlib.suppress(sqlite3.DatabaseError), read_only(path, at_rest=True) as db:
        return is_library(tables_of(db))
    return False


def carry_pauses(former: Path, new: Path) -> None:
    """They belong to the machine, not to the backup. A damaged library has none to give."""
    names = "name in ('paused_since', 'pauses')"
    try:
        with read_only(former) as db:
            rows = db.execute(f"select name, value from state where {names}").fetchall()
    except sqlite3.DatabaseError:
        return
    with contextlib.closing(sqlite3.connect(new)) as db, db:
        db.execute("delete from state where name = 'paused_since'")
        db.executemany("replace into state values (?, ?)", rows)


def checked_counts(backup: Path) -> tuple[int, int]:
    """Its pages and visits. Raises unless it is an undamaged library."""
    if not backup.is_file():
        raise SourError("bad_input", f"{backup} is not a file. Give one that `sour backup` wrote.")
    with contextlib.suppress(sqlite3.DatabaseError), read_only(backup, at_rest=True) as db:
        if is_library(tables_of(db)) and db.execute("pragma quick_check(1)").fetchone() == ("ok",):
            sql = "select (select count(*) from pages), (select count(*) from visits)"
            pages, visits = db.execute(sql).fetchone()
            return pages, visits
    raise SourError(
        "bad_input",
        f"{backup} is damaged, or is not a backup. Give a file that `sour backup` wrote; "
        "for an export, use `sour import`.",
    )
