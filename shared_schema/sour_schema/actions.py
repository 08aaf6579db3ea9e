"""Actions: what is done to the pages of a class or a query, as they arrive or on request."""

from typing import Literal

from msgspec import Struct

from sour_schema.requests import QueryText, Request
from sour_schema.statement import Name, Statement

When = Literal["insert", "change", "hand"]
Deed = Literal["tag", "classify", "session", "export", "open"]


class ActionRule(Statement, tag="action"):
    KEY = ("name",)
    name: Name
    query: QueryText
    """`class:NAME` puts it on a class."""
    do: Deed
    value: str = ""
    """The tag, the `facet:term` or `class:NAME`, the session, or the folder of notes."""
    when: When = "insert"


class ActionEntry(Struct):
    name: str
    query: str
    do: Deed | Literal["run"]
    value: str
    when: When
    problem: str = ""
    """Why it last failed."""


class Acted(Struct):
    pages: int


class GetActions(Request[list[ActionEntry]], tag="get_actions"):
    pass


class DefineAction(Request[None], tag="define_action"):
    action: ActionRule


class RemoveAction(Request[None], tag="remove_action"):
    name: Name


class RunAction(Request[Acted], tag="run_action"):
    """On every page that matches, or on those of these URLs that do."""

    name: Name
    urls: list[str] = []
