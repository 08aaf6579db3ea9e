"""Runs a person's own SELECT over the views in `views.sql`: read-only, and on a time limit."""

import math
import sqlite3
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sour.model.errors import SourError
from sour.store.reading_only import read_only
from sour_schema.concepts import Rows

MOST_ROWS = 200_000
MOST_BYTES = 30 << 20
_LONGEST_VALUE = 8 << 20
_READING = (
    sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE,
)  # fmt: skip
_ONLY_SELECT = "Only a SELECT is run. Change the library with the other commands."
Cell = str | int | float | None


def _cell(value: Any) -> Cell:
    """JSON has neither bytes nor infinity."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _distinct(names: list[str]) -> list[str]:
    return [
        f"{n}_{names[:at].count(n) + 1}" if n in names[:at] else n for at, n in enumerate(names)
    ]


def _fetch(cursor: sqlite3.Cursor) -> Rows:
    if not cursor.description:
        raise SourError("bad_input", "There is no statement to run. Give one SELECT.")
    found, size = Rows(_distinct([column[0] for column in cursor.description]), []), 0
    for row in cursor:
        found.rows.append([*map(_cell, row)])
        size += sum(len(cell) for cell in found.rows[-1] if isinstance(cell, str)) + 8 * len(row)
        if len(found.rows) > MOST_ROWS or size > MOST_BYTES:
            limits = f"{MOST_ROWS:,} rows or {MOST_BYTES >> 20} MiB"
            raise SourError("too_large", f"The result is over {limits}. Add a LIMIT.")
    return found


class _Watch:
    """SQLite keeps no word of why a function or the authorizer stopped a statement."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self.problem = ""

    def is_late(self) -> bool:
        if time.monotonic() > self._deadline:
            self.problem = f"It ran past its {self._seconds:g} seconds. Ask less, or allow more."
        return bool(self.problem)

    def authorize(self, action: int, *_: object) -> int:
        if action not in _READING:
            self.problem = _ONLY_SELECT
        return sqlite3.SQLITE_DENY if self.problem else sqlite3.SQLITE_OK

    def guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            try:
                if self.is_late():
                    raise TimeoutError
                return None if None in arguments else function(*arguments)
            except SourError as error:
                self.problem = f"{name}(): {error.message}"
                raise
            except (TypeError, AttributeError):
                self.problem = f"{name}() cannot take those arguments. See docs/sql.md."
                raise

        return call


def select(
    path: Path, sql: str, functions: Mapping[str, Callable[..., Any]], seconds: float
) -> Rows:
    watch = _Watch(seconds)
    with read_only(path) as db:
        for name, function in functions.items():
            db.create_function(name, -1, watch.guarded(name, function), deterministic=True)
        db.executescript(Path(__file__).with_name("views.sql").read_text("utf-8"))
        # The first use of each declares a table, which the authorizer would take for a write.
        db.execute("select * from json_each('[]'), json_tree('[]')")
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        db.set_authorizer(watch.authorize)
        db.set_progress_handler(watch.is_late, 5_000)
        try:
            return _fetch(db.execute(sql))
        except (sqlite3.Error, ValueError) as error:
            if str(error).endswith("because it is a view"):
                watch.problem = _ONLY_SELECT
            problem = watch.problem or f"{str(error)[:200].rstrip('.')}. See docs/sql.md."
            raise SourError("bad_input", f"The SQL failed. {problem}") from error
