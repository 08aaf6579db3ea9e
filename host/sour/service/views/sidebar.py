"""The sidebar: what is known of the page in front and what relates to it, or a search's results."""

import contextlib
from datetime import UTC, datetime

from sour.conceptualize.arrival import search_words
from sour.conceptualize.facets import Facets
from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.model.settings import load_settings
from sour.privacy.sites import judge_url
from sour.service.handlers import question
from sour.service.library import Library
from sour.service.views.here import here
from sour.service.views.talk import talk_about
from sour.store import history
from sour.store.changes import last_change
from sour.store.pages import Page
from sour.views.rendering import render
from sour_schema.concepts import GetFacets
from sour_schema.requests import Related, Search
from sour_schema.results import RelatedPage
from sour_schema.views import SidebarSearch, SidebarView, View

_HITS = 12
_EMBEDS_SECONDS = 0.1


def _matches(library: Library, query: str, *, typing: bool) -> View:
    hits = library.answer(Search(query, _HITS, typing)).hits
    # A search engine's own results are in the library by their address, and match their words.
    hits = [hit for hit in hits if typing or not _web_search(hit.url)]
    return render("matches", query, query=query, hits=hits, typing=typing)


def _web_search(url: str) -> str | None:
    """The words, if it is a web search engine's page of results."""
    return search_words(url) if judge_url(url, {}).action == "address_only" else None


def _facets(library: Library, page: Page) -> Facets:
    """None for a page that the classifier is about to reach. It then has the view drawn again."""
    concepts = library.classifier.concepts_if_ready()
    if concepts and any((known := concepts.facets_of(page.id)).values()):
        return known
    is_coming = concepts and not library.classifier.is_far_behind()
    return {} if is_coming else library.answer(GetFacets(page.url))


def _related(library: Library, page: Page | None, selection: str) -> list[RelatedPage]:
    """A new page's embedding is under way. With it the list is already what it will remain."""
    if not selection and not library.classifier.is_far_behind():
        with contextlib.suppress(SourError):
            library.embedder.catch_up(last_change(library.db), _EMBEDS_SECONDS)
    return library.answer(Related(page.url if page else None, selection or None))


def _beside_page(library: Library, request: SidebarView) -> View:
    selection = one_line(request.selection)
    page = library.find_page(request.url)
    if not page and not selection:
        return View(html="", title="SOUR")
    return render(
        "sidebar",
        "",
        page=page,
        earlier=page
        and history.earlier_reading(library.db, page, request.since or datetime.now(UTC)),
        facets=_facets(library, page) if page and not selection else {},
        selection=selection,
        here=here(library, page) if page and page.version_id and not selection else None,
        **talk_about(library, page) if page and not selection else {"talk": None},
        related=_related(library, page, selection),  # Last, to give the embedder time.
    )


@question
def sidebar_search(library: Library, request: SidebarSearch) -> View:
    return _matches(library, request.query, typing=True)


@question
def sidebar_view(library: Library, request: SidebarView) -> View:
    words = _web_search(canonical_url(request.url))
    if words and load_settings(library.home).beside_web_search:
        return _matches(library, words, typing=False)
    library.make_way()
    return _beside_page(library, request)
