"""Pings: word that an RDF document is new or has changed."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sour_schema.requests import Request

Vocabulary = Literal["FOAF", "DOAP", "SIOC"]
ListFormat = Literal["json", "xml", "atom"]
MOST_LISTED = 50_000


class PingedDocument(Struct):
    url: str
    vocabularies: list[Vocabulary]
    updated: Annotated[datetime, Meta(tz=True)]
    """When a ping last found it new or changed."""


class Discarded(Struct):
    url: str
    reason: str


class Pinged(Struct):
    kept: list[PingedDocument]
    discarded: list[Discarded]
    change: str = ""
    """The outcome in a few words."""


class Ping(Request[Pinged], tag="ping"):
    """Fetches an RDF document, or an HTML page and the RDF that it links to."""

    url: str
    from_outside: bool = False
    """It came through `sour serve`, so it may reach no private address and learn of no rule."""


class ListPings(Request[list[PingedDocument]], tag="list_pings"):
    """The latest first."""

    since: str | None = None
    """An ISO time, or words such as "1 hour ago"."""
    vocabulary: Vocabulary | None = None
    limit: Annotated[int, Meta(ge=1, le=MOST_LISTED)] = 1_000
    for_outside: bool = False
    """Leave out private addresses."""


class PingsImported(Struct):
    added: int
    known: int
    discarded: list[Discarded]


class ImportPings(Request[PingsImported], tag="import_pings"):
    """Takes in a list of pings."""

    source: str
    """A URL, or a file's absolute path."""
    fetch: bool = False
    """Ping each document, instead of believing the list."""
