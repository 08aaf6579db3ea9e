"""Opening pages as tabs, all at once or one after another."""

from typing import Annotated

from msgspec import Meta, Struct

from sour_schema.messages import Tab
from sour_schema.requests import Limit, QueryText, Request

RowId = Annotated[int, Meta(ge=0, le=2**53)]
ReplayKey = Annotated[str, Meta(min_length=1, max_length=64)]


class Replayed(Struct):
    opened: int
    browser: str


class Replay(Request[Replayed], tag="replay"):
    """Open URLs, then a query's results, a session's pages and a trail's, as one tab group."""

    urls: list[str] = []
    query: QueryText | None = None
    limit: Limit = 10
    title: str = ""
    session: str | None = None
    trail: RowId | None = None
    """A trail is resumed: the page that was read last comes to the front."""
    step: bool = False
    """Show them one after another in one tab instead."""
    seconds: Annotated[int, Meta(ge=0, le=3600)] = 0
    """If not 0, step on unasked after this long."""


class Playlist(Struct):
    title: str
    tabs: list[Tab | None]
    """A forgotten page leaves a gap, so that the browser's place in the list stays right."""


class KeepPlaylist(Request[None], tag="keep_playlist"):
    """The host holds the pages of a replay under way, since only it can erase them for good."""

    key: ReplayKey
    playlist: Playlist | None
    """None when the replay is over."""


class GetPlaylist(Request[Playlist | None], tag="get_playlist"):
    key: ReplayKey
