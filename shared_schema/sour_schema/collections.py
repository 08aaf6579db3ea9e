"""Collections: named lists of trusted sources, each searchable on its own."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from sour_schema.exchange import Exported, ExportedText
from sour_schema.requests import Limit, Request
from sour_schema.robot import Crawled, Delay, Depth, PageCount
from sour_schema.statement import Name, Statement

SourceKind = Literal["site", "folder", "page", "feed"]
Description = Annotated[str, Meta(max_length=2000)]
Hours = Annotated[int, Meta(ge=1, le=24 * 366)]


class Collection(Statement, tag="collection"):
    KEY = ("name",)
    name: Name
    description: Description = ""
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


class SourceStatus(Struct):
    url: str
    kind: SourceKind
    pages: int
    approved: bool
    """The person added or refreshed it on this machine, so a schedule may fetch it."""


class CollectionStatus(Struct):
    name: str
    description: str
    pages: int
    sources: list[SourceStatus]
    every_hours: int | None
    scheduled: bool
    """Its schedule runs on this machine."""
    refreshed_at: str | None
    outcome: str
    """Of the last refresh."""


class Suggestion(Struct):
    url: str
    reason: str


class ListCollections(Request[list[CollectionStatus]], tag="list_collections"):
    pass


class GetCollection(Request[CollectionStatus], tag="get_collection"):
    name: str


class AddSources(Request[CollectionStatus], tag="add_sources"):
    """To a collection, new or not. Nothing is fetched until it is refreshed."""

    name: Name
    urls: list[str] = []
    kind: SourceKind | None = None
    """None is a folder or a site, by its address; a refresh finds out if it is a feed."""
    depth: Depth | None = None
    max_pages: PageCount | None = None
    description: Description | None = None


class RemoveSources(Request[CollectionStatus], tag="remove_sources"):
    """Their pages stay in the library, and they are not suggested again."""

    name: str
    urls: list[str]
    suggested: bool = False
    """They are suggestions to turn down, and not sources."""


class DeleteCollection(Request[None], tag="delete_collection"):
    name: str


class ScheduleCollection(Request[CollectionStatus], tag="schedule_collection"):
    name: str
    every_hours: Hours | None = None


class RefreshCollection(Request[Crawled], tag="refresh_collection"):
    name: str
    delay: Delay | None = None
    wait: bool = True


class SuggestSources(Request[list[Suggestion]], tag="suggest_sources"):
    name: str
    limit: Limit = 10


class ShareCollection(Request[Exported], tag="share_collection"):
    """Write it as CBL: its sources, and the texts that the robot fetched with no login."""

    name: str
    path: str
    texts: bool = True


class ShareSources(Request[ExportedText], tag="share_sources"):
    """Its sources alone as CBL, for a browser to save."""

    name: str
