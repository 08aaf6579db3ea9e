"""Taking a library in and out of files."""

from msgspec import Struct

from sour_schema.requests import Request


class Imported(Struct):
    added: int = 0
    present: int = 0
    skipped: int = 0
    failed: int = 0
    problems: list[str] = []
    """The first of the failures, each with its line number."""


class Import(Request[Imported], tag="import"):
    paths: list[str]
