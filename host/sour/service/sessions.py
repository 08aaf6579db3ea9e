"""Makes and edits sessions, and saves searches."""

from collections.abc import Callable

from msgspec.structs import replace

from sour.model.errors import SourError
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.service.replaying import chosen_tabs, openable, without_secrets
from sour.store import statements
from sour_schema.messages import Tab
from sour_schema.searches import SavedSearch, SaveSearch
from sour_schema.sessions import (
    DeleteSession,
    GetSession,
    ListSessions,
    RemoveFromSession,
    RenameSession,
    SaveSession,
    Session,
)


def _session(library: Library, name: str) -> Session:
    session = statements.get(library.db, Session, name)
    if not session:
        message = f"There is no session called “{name[:80]}”. `sour sessions` lists them."
        raise SourError("not_found", message)
    return session


def _store(library: Library, edited: Callable[[], Session]) -> Session:
    """It is read and written in one transaction, so that two edits cannot undo each other."""

    def put() -> Session:
        statements.put(library.db, session := edited())
        return session

    return library.edit(put)


def _by_url(tabs: list[Tab]) -> dict[str, Tab]:
    return {tab.url: tab for tab in tabs}


@question
def list_sessions(library: Library, request: ListSessions) -> list[Session]:
    return statements.every(library.db, Session)[::-1]


@question
def get_session(library: Library, request: GetSession) -> Session:
    return _session(library, request.name)


@change
def save_session(library: Library, request: SaveSession) -> Session:
    given = [Tab(openable(tab.url), tab.title) for tab in request.tabs]
    given += chosen_tabs(library, request)
    new = _by_url([without_secrets(tab) for tab in given])

    def edited() -> Session:
        name = " ".join(request.name.split())
        session = statements.get(library.db, Session, name) or Session(name)
        held, at = _by_url(session.tabs), request.position
        if at is None:
            return replace(
                session, tabs=session.tabs + [new[url] for url in new if url not in held]
            )
        placed = [tab if tab.title else held.get(url, tab) for url, tab in new.items()]
        rest = [tab for url, tab in held.items() if url not in new]
        return replace(session, tabs=rest[:at] + placed + rest[at:])

    return _store(library, edited)


@change
def remove_from_session(library: Library, request: RemoveFromSession) -> Session:
    def edited() -> Session:
        session = _session(library, request.name)
        left = session.without(set(request.urls).__contains__)
        if left == session:
            raise SourError(
                "not_found", f"“{session.name}” has no such page. Give its URL as listed."
            )
        return left

    return _store(library, edited)


@change
def rename_session(library: Library, request: RenameSession) -> Session:
    def edited() -> Session:
        session = _session(library, request.name)
        name = " ".join(request.new_name.split())
        if statements.get(library.db, Session, name) not in (None, session):
            raise SourError(
                "bad_input", f"There is a session called “{name}”. Choose another name."
            )
        statements.remove(library.db, Session(session.name))
        return replace(session, name=name)

    return _store(library, edited)


@change
def delete_session(library: Library, request: DeleteSession) -> None:
    name = _session(library, request.name).name
    library.edit(lambda: statements.remove(library.db, Session(name)))


@change
def save_search(library: Library, request: SaveSearch) -> None:
    search = SavedSearch(request.name.strip(), request.query or "")
    library.edit(lambda: statements.put(library.db, search, removed=request.query is None))
