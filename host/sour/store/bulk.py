"""Hands SQLite many rows as one JSON value.

A statement for each row gives the interpreter away each time, and is slow beside a busy thread.
"""

from collections.abc import Sequence

import msgspec


def json_rows(rows: Sequence[Sequence[object]]) -> str:
    """For `select {row_columns(n)} from json_each(?)`."""
    return msgspec.json.encode(rows).decode()


def row_columns(count: int) -> str:
    return ", ".join(f"json_extract(value, '$[{number}]')" for number in range(count))
