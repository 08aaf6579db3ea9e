"""Reads the sessions of Tab Session Manager and Session Buddy."""

from collections.abc import Iterator
from typing import Any

from sour.formats.entries import Entry, Tabs
from sour.formats.json_files import Object, entries, has_keys, streamed, text_in
from sour.formats.moments import read_moment
from sour.formats.source import Source
from sour_schema.messages import Tab


def is_sessions(source: Source) -> bool:
    return has_keys(source, "[{", "windows", "tabs|tabsNumber|index") or has_keys(
        source, "{", "collections", "folders"
    )


def _tabs(window: Object) -> list[Object]:
    listed: Any = window.get("tabs", window.get("links"))
    if listed is not None:
        return list(listed)
    tabs = [tab for tab in window.values() if isinstance(tab, dict)]
    return sorted(tabs, key=lambda tab: tab.get("index", 0))


def _session(session: Object) -> Tabs:
    windows = session["folders"] if "folders" in session else session["windows"]
    tabs = [
        Tab(text_in(tab, "url", "pendingUrl"), text_in(tab, "title"))
        for window in (windows.values() if isinstance(windows, dict) else windows)
        for tab in _tabs(window)
    ]
    at = read_moment(text_in(session, "date", "created", "generated"))
    unnamed = f"Session of {at:%Y-%m-%d %H:%M}" if at else "Session"
    return Tabs(text_in(session, "name", "title").strip() or unnamed, tabs, at)


def read_sessions(source: Source) -> Iterator[Entry]:
    lists = [key for key in ("collections", "sessions") if has_keys(source, "{", key)]
    path = "item" if source.start.startswith("[") else f"{lists[0]}.item" if lists else ""
    return entries(streamed(source, path), _session)
