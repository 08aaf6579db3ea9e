"""Search and related pages."""

from sour.model.errors import SourError
from sour.query.hits import hit
from sour.query.search import Finder
from sour.query.snippets import Passages
from sour.related.finder import Relater
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import links, pages
from sour.store.changes import last_change
from sour_schema.requests import NotRelated, Related, Search
from sour_schema.results import Hit, RelatedPage, Results


@question
def search(library: Library, request: Search) -> Results:
    return library.ask(lambda *indexes: Finder(library.db, *indexes).search(request))


def matching_pages(library: Library, query: str) -> list[int]:
    """The ids of all stored pages that have each word and meet each condition."""
    library.indexer.catch_up(last_change(library.db))
    return library.ask(lambda *indexes: Finder(library.db, *indexes).every_match(query))


def recent(library: Library, limit: int) -> list[Hit]:
    latest = pages.recent_pages(library.db, limit)
    return [hit(library.db, page, 0, Passages([])) for page in latest]


@question
def related(library: Library, request: Related) -> list[RelatedPage]:
    text, limit = request.text, request.limit
    if text is not None:
        on = library.find_page(request.url) if request.url else None
        return library.ask(lambda *indexes: Relater(library.db, *indexes).to_text(text, on, limit))
    if not request.url:
        raise SourError("bad_input", "There is nothing to relate. Give a URL or some text.")
    page = library.page(request.url)
    return library.ask(lambda *indexes: Relater(library.db, *indexes).to_page(page, limit))


@change
def not_related(library: Library, request: NotRelated) -> None:
    pair = library.page(request.url), library.page(request.other)
    library.edit(lambda: links.set_not_related(library.db, *pair, undo=request.undo))
