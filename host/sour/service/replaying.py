"""Decides which tabs a replay opens, and holds them while it is under way."""

import contextlib

from sour.conceptualize.urls import canonical_url, parse_url
from sour.model.errors import SourError
from sour.privacy.secrets import redact
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import playlists
from sour.store.pages import titles_of
from sour_schema.limits import MAX_RESULTS
from sour_schema.messages import OpenTabs, Tab
from sour_schema.replay import GetPlaylist, KeepPlaylist, Playlist, Replay
from sour_schema.requests import Search
from sour_schema.sessions import GetSession, SaveSession
from sour_schema.trails import GetTrail

_LONGEST_TITLE = 300


def openable(url: str) -> str:
    parsed = parse_url(url)
    if parsed.protocol not in ("http:", "https:", "file:"):
        raise SourError("bad_input", f"Only web and file URLs are opened, not {parsed.href}.")
    return str(parsed.href)


def without_secrets(tab: Tab) -> Tab:
    """As it may be stored."""
    url = tab.url if redact(tab.url) == tab.url else canonical_url(tab.url)
    return Tab(url, redact(tab.title)[:_LONGEST_TITLE])


def _openable_among(tabs: list[Tab]) -> list[Tab]:
    """An imported session or trail may hold other URLs, which must not bar the rest."""
    found = []
    for tab in tabs:
        with contextlib.suppress(SourError):
            found.append(Tab(openable(tab.url), tab.title))
    return found


def chosen_tabs(library: Library, request: Replay | SaveSession) -> list[Tab]:
    """In order, and as the person wrote them: an anchor or a tracking parameter stays."""
    urls = [openable(url) for url in request.urls]
    names = [canonical_url(url) for url in urls]
    titles = titles_of(library.db, names)
    tabs = [Tab(url, titles.get(name, "")) for url, name in zip(urls, names, strict=True)]
    if request.query is not None:
        hits = library.answer(Search(request.query, request.limit)).hits
        tabs += _openable_among([Tab(hit.url, hit.title) for hit in hits])
        if not tabs:
            raise SourError("not_found", "No page matches the query. Try other words.")
    if request.trail is not None:
        steps = library.answer(GetTrail(request.trail)).steps
        tabs += _openable_among([Tab(step.url, step.title) for step in steps])
    return tabs


def order_for(library: Library, request: Replay) -> OpenTabs:
    tabs, title, front = chosen_tabs(library, request), request.query, 0
    step = request.step or request.seconds > 0
    if request.session is not None:
        session = library.answer(GetSession(request.session))
        tabs, title = tabs + _openable_among(session.tabs), session.name
    if request.trail is not None:
        trail = library.answer(GetTrail(request.trail))
        title, left_at = trail.name, next(step.url for step in trail.steps if step.last)
        front = next((n for n, tab in enumerate(tabs) if tab.url == left_at and not step), 0)
    if not tabs:
        message = "There is nothing to open. Give URLs, a query, a trail or a session with pages."
        raise SourError("bad_input", message)
    if len(tabs) > MAX_RESULTS and not step:
        message = f"At most {MAX_RESULTS:,} tabs open at once. Step through the pages instead."
        raise SourError("bad_input", message)
    named = [Tab(tab.url, tab.title or tab.url) for tab in tabs]
    return OpenTabs(0, request.title or title or "SOUR", named, front, step, request.seconds)


@change
def keep_playlist(library: Library, request: KeepPlaylist) -> None:
    given = request.playlist
    kept = given and Playlist(
        redact(given.title), [tab and without_secrets(tab) for tab in given.tabs]
    )
    library.write(lambda: playlists.keep(library.db, request.key, kept))


@question
def get_playlist(library: Library, request: GetPlaylist) -> Playlist | None:
    return playlists.get(library.db, request.key)
