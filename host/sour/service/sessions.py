"""Makes and edits sessions."""

from msgspec.structs import replace

from sour.model.errors import SourError
from sour.model.names import one_line
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.service.replaying import chosen_tabs, openable, without_secrets
from sour.store import statements
from sour.store.sessions import add_tabs
from sour_schema.messages import Tab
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
    tabs = [*map(without_secrets, given)]
    return library.edit(lambda: add_tabs(library.db, request.name, tabs, request.position))


@change
def remove_from_session(library: Library, request: RemoveFromSession) -> Session:
    def edit() -> Session:
        session = _session(library, request.name)
        left = session.without(set(request.urls).__contains__)
        if left == session:
            raise SourError(
                "not_found", f"“{session.name}” has no such page. Give its URL as listed."
            )
        statements.put(library.db, left)
        return left

    return library.edit(edit)


@change
def rename_session(library: Library, request: RenameSession) -> Session:
    def edit() -> Session:
        session = _session(library, request.name)
        name = one_line(request.new_name)
        if statements.get(library.db, Session, name) not in (None, session):
            raise SourError(
                "bad_input", f"There is a session called “{name}”. Choose another name."
            )
        statements.remove(library.db, Session(session.name))
        statements.put(library.db, renamed := replace(session, name=name))
        return renamed

    return library.edit(edit)


@change
def delete_session(library: Library, request: DeleteSession) -> None:
    name = _session(library, request.name).name
    library.edit(lambda: statements.remove(library.db, Session(name)))
