"""A site's structure as a book."""

from typing import Literal

from msgspec import Struct

from sour_schema.exchange import ExportedText
from sour_schema.requests import Request
from sour_schema.sessions import Session
from sour_schema.statement import Name

EdgeType = Literal["chapter", "section", "next", "prev"]
RdfFormat = Literal["turtle", "xml", "json-ld"]


class Edge(Struct):
    source: str
    target: str
    type: EdgeType
    evidence: list[str]


class Ambiguity(Struct):
    """A place where the evidence allows more than one order, so no next link is given."""

    url: str
    reason: str


class BookPage(Struct):
    url: str
    title: str
    parent: str | None
    depth: int
    read: bool


class Structure(Struct):
    order: list[str]
    """The reading order, from the root."""
    edges: list[Edge]
    ambiguous: list[Ambiguity]
    pages: list[BookPage]
    """In the same order."""


class GetStructure(Request[Structure], tag="get_structure"):
    """The book that a stored page is part of."""

    url: str


class ReportStructure(Request[ExportedText], tag="report_structure"):
    """Its typed links as RDF."""

    url: str
    format: RdfFormat = "turtle"


class ReadInOrder(Request[Session], tag="read_in_order"):
    """Save the book's pages as a session, called by its title if it is given no name."""

    url: str
    name: Name | None = None
    unread: bool = False
