"""The pages of the replays that browsers have under way."""

from collections.abc import Callable

import msgspec

from sour.store.connections import Connections
from sour_schema.replay import Playlist

_MOST_KEPT = 20
"""A browser that is never opened again does not say that its replay is over."""


def keep(db: Connections, key: str, playlist: Playlist | None) -> None:
    db.run("delete from playlists where key = ?", key)
    if playlist:
        body = msgspec.json.encode(playlist).decode()
        db.run("insert into playlists values (null, ?, ?)", key, body)
        db.run("delete from playlists where number <= last_insert_rowid() - ?", _MOST_KEPT)


def get(db: Connections, key: str) -> Playlist | None:
    body = db.value("select body from playlists where key = ?", key)
    return msgspec.json.decode(body, type=Playlist) if body else None


def forget(db: Connections, is_forgotten: Callable[[str], bool]) -> bool:
    """True if any held such a URL. Every title goes, since it may be a forgotten page's."""
    found = False
    for key, body in db.rows("select key, body from playlists"):
        tabs = msgspec.json.decode(body, type=Playlist).tabs
        left = [None if tab and is_forgotten(tab.url) else tab for tab in tabs]
        found |= left != tabs
        body = msgspec.json.encode(Playlist("", left)).decode()
        db.run("update playlists set body = ? where key = ?", body, key)
    return found
