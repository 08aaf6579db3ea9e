"""Opening pages as tabs."""

from msgspec import Struct

from sour_schema.requests import Limit, QueryText, Request


class Replayed(Struct):
    opened: int
    browser: str


class Replay(Request[Replayed], tag="replay"):
    """Open URLs, then a query's results, as one tab group."""

    urls: list[str] = []
    query: QueryText | None = None
    limit: Limit = 10
    title: str = ""
