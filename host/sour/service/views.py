"""Answers the sidebar and the Result Manager: asks the library, and renders what it says."""

from collections.abc import Mapping
from datetime import datetime

from sour.model.errors import SourError
from sour.service.finding import recent
from sour.service.handlers import question
from sour.service.library import Library
from sour.views import manager, sidebar
from sour.views.rendering import manager_address
from sour_schema.limits import MAX_QUERY_CHARS, MAX_RESULTS
from sour_schema.requests import GetRules, Related, Search, Show
from sour_schema.results import Results
from sour_schema.views import ManagerView, SidebarView, View

PAGE_LENGTH = 20
_READERS_MISTAKES = ("bad_input", "not_found")


@question
def sidebar_view(library: Library, request: SidebarView) -> View:
    selection = " ".join(request.selection.split())
    page = library.find_page(request.url)
    title = page.title if page else None
    if title is None and not selection:
        return View(html="", title="SOUR")
    stored_url = None if title is None else request.url
    pages = library.answer(Related(url=stored_url, text=selection or None))
    return sidebar.related_pages(pages, title=title or "", selection=selection)


@question
def manager_view(library: Library, request: ManagerView) -> View:
    params, now = request.params, datetime.now().astimezone()
    try:
        if "page" in params:
            return manager.profile(library.answer(Show(url=params["page"])), now)
        if params.get("q", "").strip():
            return _search(library, params, now)
    except SourError as error:
        if error.code not in _READERS_MISTAKES:
            raise
        return manager.problem(error.message)
    match params.get("view"):
        case None:
            return manager.home(recent(library, PAGE_LENGTH), library.status(), now)
        case "rules":
            return manager.rules(library.answer(GetRules()))
        case "welcome":
            return manager.welcome(library.status())
        case other:
            return manager.problem(f"There is no view called “{other}”.")


def _limit(text: str) -> int:
    try:
        return min(max(int(text), 1), MAX_RESULTS)
    except ValueError:
        return PAGE_LENGTH


def _search(library: Library, params: Mapping[str, str], now: datetime) -> View:
    query, typing = params["q"][:MAX_QUERY_CHARS], params.get("typing")
    limit = _limit(params.get("limit", ""))
    # One hit too many tells whether there are more.
    found = library.answer(
        Search(query=query, limit=min(limit + 1, MAX_RESULTS), typing=bool(typing))
    )
    longer = manager_address(q=query, typing=typing, limit=min(limit * 3, MAX_RESULTS))
    more = longer if len(found.hits) > limit else None
    return manager.results(query, Results(found.hits[:limit], found.correction), now, more=more)
