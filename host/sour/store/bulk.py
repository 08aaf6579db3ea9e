"""Hands SQLite many rows in one statement.

A statement for each row gives the interpreter away each time, and is slow beside a busy thread.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec

from sour.store.connections import Connections

_MOST_ROWS = 1024
"""With up to 31 columns, that is within SQLite's limit on a statement's values."""


def json_rows(rows: Sequence[Sequence[object]]) -> str:
    """For `json_each(?)`."""
    return msgspec.json.encode(rows).decode()


def run_on_rows(db: Connections, sql: str, rows: Sequence[Sequence[object]]) -> list[Any]:
    """`{}` in the statement stands for `values (...), (...)`. Returns what the statement does.

    Rows go in powers of two, so that a few prepared statements serve for any number.
    """
    returned, start = [], 0
    while left := len(rows) - start:
        count = min(_MOST_ROWS, 1 << left.bit_length() - 1)
        values = ",".join([f"({','.join('?' * len(rows[0]))})"] * count)
        part = chain.from_iterable(rows[start : start + count])
        returned += db.rows(sql.format(f"values {values}"), *part)
        start += count
    return returned
