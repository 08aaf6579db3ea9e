"""The list of sessions, and one session's pages."""

from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.views.rendering import render
from sour_schema.sessions import GetSession, ListSessions
from sour_schema.views import View


@view("sessions", MenuItem(30, "Sessions", "s"))
def sessions(library: Library, params: Params) -> View:
    return render(
        "sessions", "Sessions", sessions=library.answer(ListSessions()), **params.length()
    )


@view("session", under="sessions")
def session(library: Library, params: Params) -> View:
    found = library.answer(GetSession(params["name"]))
    return render("session", found.name, session=found, **params.length())
