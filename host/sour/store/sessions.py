"""Adds pages to a session."""

from msgspec.structs import replace

from sour.model.names import one_line
from sour.store import statements
from sour.store.connections import Connections
from sour_schema.messages import Tab
from sour_schema.sessions import Session


def add_tabs(db: Connections, name: str, tabs: list[Tab], position: int | None = None) -> Session:
    """To a session, new or not. A tab that it has stays in its place, unless one is given."""
    session = statements.get(db, Session, name) or Session(one_line(name))
    held, new = ({tab.url: tab for tab in some} for some in (session.tabs, tabs))
    if position is None:
        tabs = session.tabs + [tab for url, tab in new.items() if url not in held]
    else:
        placed = [tab if tab.title else held.get(url, tab) for url, tab in new.items()]
        rest = [tab for url, tab in held.items() if url not in new]
        tabs = rest[:position] + placed + rest[position:]
    statements.put(db, session := replace(session, tabs=tabs))
    return session
