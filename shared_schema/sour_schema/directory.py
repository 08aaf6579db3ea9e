"""Directories: a collection's pages as citations with fuzzy attributes, for other people."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from sour_schema.pings import Discarded
from sour_schema.requests import Moment, Request
from sour_schema.statement import Name, Statement
from sour_schema.thesaurus import Degree, Facet

MOST_CITATIONS = 20_000
ONLY_READ = "the robot has not fetched it, so listing it would tell of your reading"


class FuzzyAttribute(Struct):
    facet: Facet
    term: Name
    degree: Degree


class Citation(Struct, rename={"class_": "class"}):
    url: str
    title: str = ""
    class_: str = "URL"
    facets: Annotated[list[FuzzyAttribute], Meta(max_length=100)] = []
    links: list[str] = []


class Publication(Statement, tag="publication"):
    """A directory just as the person approved it. Only forgetting changes it unasked."""

    KEY = ("name",)
    name: Name
    """Of the collection."""
    title: str = ""
    published: Moment | None = None
    citations: Annotated[list[Citation], Meta(max_length=MOST_CITATIONS)] = []

    def without(self, is_forgotten: Callable[[str], bool]) -> Self | None:
        left = [
            replace(citation, links=[url for url in citation.links if not is_forgotten(url)])
            for citation in self.citations
            if not is_forgotten(citation.url)
        ]
        return replace(self, citations=left)


class Subscription(Statement, tag="subscription"):
    KEY = ("url",)
    url: str
    zone: Literal["public", "private", "loopback", "link-local", "file"] = "public"
    """Where it was when the person named it. Its name may not lead nearer later."""


class DirectoryPreview(Struct):
    name: str
    title: str
    citations: list[Citation]
    withheld: list[Discarded]
    leave_out: list[str]
    with_read: bool
    approval: str
    """Stands for exactly these citations."""


class PreviewDirectory(Request[DirectoryPreview], tag="preview_directory"):
    collection: Name
    title: Name | None = None
    leave_out: list[str] = []
    with_read: bool = False
    """List pages that the robot has not fetched, which tells that the person read them."""


class OwnDirectory(Struct):
    name: str
    title: str
    entries: int
    published: datetime | None
    folder: str
    """Holds its static site."""


class PublishDirectory(Request[OwnDirectory], tag="publish_directory"):
    """Refused unless the directory is still what the preview showed."""

    collection: Name
    approval: str
    title: Name | None = None
    leave_out: list[str] = []
    with_read: bool = False


class WithdrawDirectory(Request[None], tag="withdraw_directory"):
    collection: Name


class SubscribedDirectory(Struct):
    url: str
    title: str
    entries: int
    fetched: datetime | None
    problem: str


class Subscribe(Request[SubscribedDirectory], tag="subscribe"):
    """Fetches a directory now, and then daily."""

    url: str


class Unsubscribe(Request[None], tag="unsubscribe"):
    url: str


class RefreshDirectories(Request[list[SubscribedDirectory]], tag="refresh_directories"):
    pass


class Directories(Struct):
    published: list[OwnDirectory]
    subscribed: list[SubscribedDirectory]


class ListDirectories(Request[Directories], tag="list_directories"):
    pass
