"""What each part of the Python API builds on."""

from collections.abc import Iterable
from typing import TypeVar

from sour.client.connection import Connection, OnProgress
from sour_schema.requests import Request

R = TypeVar("R")


def listed(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


class Caller:
    _connection: Connection

    def call(self, request: Request[R], on_progress: OnProgress | None = None) -> R:
        return self._connection.call(request, on_progress)
