"""A person's own tags and notes."""

from typing import Annotated

from msgspec import Meta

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
