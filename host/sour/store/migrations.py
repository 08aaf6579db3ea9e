"""The database's layout: the steps in `layout/`. A released step is never edited."""

import contextlib
import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from sour.model.drafts import draft_of
from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.backups import tables_of

if TYPE_CHECKING:
    from sqlite_utils import Database

STEPS = {
    script.stem.partition("_")[2]: script.read_text("utf-8")
    for script in sorted(Path(__file__).with_name("layout").glob("*.sql"))
}
"""Each step's name and its SQL, in order."""


def _run(script: str, db: "Database") -> None:
    """Statement by statement, since `executescript` would commit the step's transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def _applied(db: sqlite3.Connection) -> set[str]:
    if "_sqlite_migrations" not in tables_of(db):
        return set()
    sql = "select name from _sqlite_migrations where migration_set = 'sour'"
    return {name for (name,) in db.execute(sql)}


def _back_up(db: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(mode=0o700, exist_ok=True)
    for cut_off in target.parent.glob("*.part*"):
        cut_off.unlink()
    with draft_of(target) as draft, contextlib.closing(sqlite3.connect(draft)) as copy:
        db.backup(copy)


def _apply(db: sqlite3.Connection, steps: dict[str, str]) -> None:
    from sqlite_utils import Database, Migrations  # Slow to import, and seldom needed.

    migrations = Migrations("sour")
    for name, script in steps.items():
        migrations(name=name)(lambda db, script=script: _run(script, db))
    migrations.apply(Database(db))


def migrate(home: Home, steps: dict[str, str]) -> None:
    with contextlib.closing(sqlite3.connect(home.database)) as db:
        applied = _applied(db)
        if applied.difference(steps):
            raise SourError(
                "update_host",
                f"{home.database} was written by a newer release of SOUR, and has been left as "
                "it is. Update SOUR to open it.",
            )
        if pending := [name for name in steps if name not in applied]:
            if applied:
                _back_up(db, home.backups / f"before-{pending[0]}.db")
            _apply(db, steps)
