"""Collections: named lists of trusted sources, each searchable on its own."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from msgspec import Meta

from sour_schema.statement import Name, Statement

SourceKind = Literal["site", "folder", "page", "feed"]
Depth = Annotated[int, Meta(ge=0, le=10_000)]
PageCount = Annotated[int, Meta(ge=1, le=100_000)]
Hours = Annotated[int, Meta(ge=1, le=24 * 366)]


class Collection(Statement, tag="collection"):
    KEY = ("name",)
    name: Name
    description: Annotated[str, Meta(max_length=2000)] = ""
    every_hours: Hours | None = None
    """How often it is refreshed, on each machine where the person has set that schedule."""


class CollectionSource(Statement, tag="collection_source"):
    KEY = ("collection", "url")
    collection: Name
    url: str
    kind: SourceKind = "site"
    depth: Depth | None = None
    max_pages: PageCount | None = None


class Gathered(Statement, tag="gathered"):
    """A source brought a page that does not lie under its address, as a feed does."""

    KEY = ("source_url", "url")
    source_url: str
    url: str

    def without(self, is_forgotten: Callable[[str], bool]) -> Self | None:
        return None if is_forgotten(self.url) or is_forgotten(self.source_url) else self
