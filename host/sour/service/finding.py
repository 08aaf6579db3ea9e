"""Search and related pages."""

from collections.abc import Callable
from typing import TypeVar

from sour.index.concepts import Concepts
from sour.model.errors import SourError
from sour.query.counts import counts
from sour.query.search import Finder
from sour.related.finder import Relater
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import links
from sour.store.changes import last_change
from sour_schema.concepts import CountMatches, Counts
from sour_schema.requests import NotRelated, Related, Search
from sour_schema.results import RelatedPage, Results

T = TypeVar("T")
MOST_COUNTED = 10_000


def _find(library: Library, ask: Callable[[Finder], T]) -> T:
    return library.ask(lambda index, model: ask(Finder(library.db, index, model, library.concepts)))


@question
def search(library: Library, request: Search) -> Results:
    def ask(finder: Finder) -> Results:
        found = finder.search(request)
        found.unclassified = library.classifier.waiting() if finder.uses_facets else 0
        return found

    return _find(library, ask)


@question
def count_matches(library: Library, request: CountMatches) -> Counts:
    asked = Search(request.query, typing=request.typing)
    ids, partial = _find(library, lambda finder: finder.sample(asked, MOST_COUNTED))
    return Counts(len(ids), partial, counts(library.db, library.concepts(), ids))


def matching_pages(library: Library, query: str, among: list[int] | None = None) -> list[int]:
    """The ids of all stored pages that have each word and meet each condition."""
    change = last_change(library.db)

    def every_concept() -> Concepts:
        """To forget or export by a facet must not miss the pages that are still waiting for it."""
        while among is None and not library.classifier.catch_up(change, 1):
            pass
        return library.concepts()

    if among is None:
        library.indexer.catch_up(change)
    return library.ask(
        lambda index, model: Finder(library.db, index, model, every_concept).every_match(
            query, among
        )
    )


@question
def related(library: Library, request: Related) -> list[RelatedPage]:
    text, limit = request.text, request.limit
    if text is not None:
        on = library.find_page(request.url) if request.url else None
        return library.ask(lambda *indexes: Relater(library.db, *indexes).to_text(text, on, limit))
    if not request.url:
        raise SourError("bad_input", "There is nothing to relate. Give a URL or some text.")
    page = library.page(request.url)
    concepts = library.classifier.concepts_if_ready()
    return library.ask(
        lambda index, model: Relater(library.db, index, model, concepts).to_page(page, limit)
    )


@change
def not_related(library: Library, request: NotRelated) -> None:
    pair = library.page(request.url), library.page(request.other)
    library.edit(lambda: links.set_not_related(library.db, *pair, undo=request.undo))
