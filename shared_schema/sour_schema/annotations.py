"""A person's own tags and notes."""

from typing import Annotated

from msgspec import Meta

from sour_schema.requests import Request
from sour_schema.statement import Name, Statement

NoteText = Annotated[str, Meta(max_length=100_000)]


class Tag(Statement, tag="tag"):
    KEY = ("url", "name")
    url: str
    name: Name


class Note(Statement, tag="note"):
    KEY = ("url",)
    url: str
    text: NoteText


class Annotate(Request[None], tag="annotate"):
    """Changes the tags and notes of any objects, read or not."""

    urls: Annotated[list[str], Meta(min_length=1)]
    add_tags: list[Name] = []
    remove_tags: list[Name] = []
    note: NoteText | None = None
    """An empty one takes the note away."""


class GetTags(Request[dict[str, int]], tag="get_tags"):
    """Each tag, with the number of objects that have it."""


class GetTagged(Request[list[str]], tag="get_tagged"):
    """The URLs that have a tag, with those that were never read."""

    name: Name
