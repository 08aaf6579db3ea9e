"""The database's layout: the steps in `layout/`. A released step is never edited."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database, Migrations


def _add_step(steps: Migrations, script: Path) -> None:
    @steps(name=script.stem.partition("_")[2])
    def apply(db: Database) -> None:
        """Statement by statement, since `executescript` would commit the step's transaction."""
        statement = ""
        for line in script.read_text("utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                db.execute(statement)
                statement = ""


def migrations() -> Migrations:
    steps = Migrations("sour")
    for script in sorted(Path(__file__).with_name("layout").glob("*.sql")):
        _add_step(steps, script)
    return steps
