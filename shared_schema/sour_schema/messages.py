"""Answers, and the messages that the daemon sends unasked."""

from typing import Literal

from msgspec import Raw, Struct

from sour_schema.results import Rules

ErrorCode = Literal[
    "malformed",
    "unknown_type",
    "too_large",
    "bad_input",
    "not_found",
    "update_extension",
    "update_host",
    "no_browser",
    "busy",
    "storage",
    "unavailable",
    "internal",
]


class Message(Struct, tag_field="type"):
    pass


class Reply(Message, tag="reply"):
    id: int
    result: Raw


class Failure(Message, tag="error"):
    id: int | None
    """None when the message was too broken to tell."""
    code: ErrorCode
    message: str


class Progress(Message, tag="progress"):
    id: int
    fraction: float


class Tab(Struct):
    url: str
    title: str


class OpenTabs(Message, tag="open_tabs"):
    """To a browser, which answers with a reply or an error of the same id."""

    id: int
    title: str
    tabs: list[Tab]
    front: int = 0
    """Which of a group's tabs is shown."""
    step: bool = False
    seconds: int = 0


class ReadPage(Message, tag="read_page"):
    """To a browser, which loads it out of sight, records no visit, and replies with a capture."""

    id: int
    url: str


class RulesChanged(Message, tag="rules_changed"):
    rules: Rules


class LibraryChanged(Message, tag="library_changed"):
    """To browsers, when what a view shows may be out of date."""

    forgot: bool = False
    """Something was forgotten, so an open tab's page may no longer be saved."""


class Piece(Struct):
    """Between browser and relay only: part of the JSON text of a long message."""

    piece: str
    more: bool


HostMessage = Reply | Failure | Progress | OpenTabs | ReadPage | RulesChanged | LibraryChanged
