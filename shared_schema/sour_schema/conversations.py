"""Conversations: the pages that talk about a URL, and news of those that are tracked."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sour_schema.requests import Limit, Request
from sour_schema.results import Arrival
from sour_schema.statement import Statement


class Voice(Struct):
    """A page in a conversation. One that is only linked to has no title or date."""

    url: str
    title: str = ""
    date: datetime | None = None
    """When it says that it was published, or else when it came into the library."""
    read: bool = False
    tracked: bool = False
    own_site: bool = False
    """It is on the site of the conversation's URL."""
    anchor: str = ""
    sentence: str = ""
    """Around the link."""


class Approach(Struct):
    """A visit on the way to a page."""

    url: str
    title: str
    at: datetime
    how: Arrival
    search_words: str | None


class Conversation(Struct):
    url: str
    """Where the URL that was asked for leads."""
    title: str
    date: datetime | None
    tracked: bool
    site: str
    inbound: list[Voice]
    """The latest first."""
    outbound: list[Voice]
    """In the page's order."""
    same_site: list[Voice]
    neighbours: list[Voice]
    """On a shared host, pages in other people's spaces."""
    inbound_total: int
    outbound_total: int
    same_site_total: int
    way_here: list[Approach]
    """The visits that led to the latest one, which comes last."""


class GetConversation(Request[Conversation], tag="get_conversation"):
    """Past the limit, pages on other sites and pages that were read are preferred."""

    url: str
    limit: Limit = 50
    offset: Annotated[int, Meta(ge=0, le=10**7)] = 0


class Tracked(Statement, tag="tracked"):
    KEY = ("url",)
    url: str


class Track(Request[str], tag="track"):
    """Answers with the URL under which it is tracked."""

    url: str
    stop: bool = False


class TrackedPage(Struct):
    url: str
    title: str
    sources: int
    unread: int


class ListTracked(Request[list[TrackedPage]], tag="list_tracked"):
    pass


class Update(Struct):
    kind: Literal["source", "change"]
    tracked_url: str
    tracked_title: str
    url: str
    """The new source, or the page that changed."""
    title: str
    at: datetime
    unread: bool
    detail: str
    """The sentence around the link, or the first words that changed."""


class ListUpdates(Request[list[Update]], tag="list_updates"):
    """The latest first."""

    url: str | None = None
    with_read: bool = False
    limit: Limit = 100


class MarkUpdatesRead(Request[int], tag="mark_updates_read"):
    url: str | None = None
    until: datetime | None = None
    """Later ones stay unread."""


class Checked(Struct):
    problems: dict[str, str]
    """The reason for each URL that was not fetched."""
    change: str
    """The outcome in a few words."""


class CheckTracked(Request[Checked], tag="check_tracked"):
    """Fetches the tracked pages now, as the robot."""
