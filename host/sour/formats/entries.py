"""What the readers of every format give."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sour.formats.moments import EPOCH
from sour.model.kept import LISTED, KeptPage, KeptVisit, Tombstone
from sour.model.names import one_line
from sour_schema.messages import Tab
from sour_schema.requests import Capture
from sour_schema.results import Arrival
from sour_schema.statement import Statement

NOT_A_PAGE = "it is not a web page"


class Visited(NamedTuple):
    """Visits to one URL, from a browser's history."""

    url: str
    title: str
    visits: list[KeptVisit]


class Saved(NamedTuple):
    """A bookmark, an item to read later, or a line of a list."""

    url: str
    title: str = ""
    added: datetime | None = None
    folders: tuple[str, ...] | None = None
    """None if it is not a bookmark."""
    tags: tuple[str, ...] = ()
    note: str = ""


class Tabs(NamedTuple):
    name: str
    tabs: list[Tab]
    at: datetime | None = None


class Document(NamedTuple):
    """Content that is still to be read."""

    capture: Capture
    tags: tuple[str, ...] = ()


class Said(NamedTuple):
    statement: Statement
    at: datetime | None = None
    retracted: bool = False


class Skipped(NamedTuple):
    reason: str
    entries: int = 1


STILL_READING = Skipped("", 0)
"""Lets progress show, and the person stop, while a reader has nothing to give yet."""


class Problem(NamedTuple):
    cause: str


Item = Visited | Saved | Tabs | Document | KeptPage | Said | Tombstone | Skipped | Problem


class Entry(NamedTuple):
    place: str
    """Such as "line 3"."""
    item: Item


def listed_visit(at: datetime, mark: int, how: Arrival = "other") -> KeptVisit:
    """Its id is made from the source alone, and so is the same on every import and machine."""
    milliseconds = (at - EPOCH) // timedelta(milliseconds=1)
    return KeptVisit(f"{LISTED}{milliseconds:x}-{mark % 2**64:x}", at, how)


def split_tags(tags: object, separators: str = ",") -> tuple[str, ...]:
    """At the first of the separators that the text has."""
    if not isinstance(tags, list):
        text = str(tags or "")
        tags = text.split(next((mark for mark in separators if mark in text), separators[0]))
    return tuple(filter(None, (one_line(str(tag)) for tag in tags)))
