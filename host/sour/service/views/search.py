"""A search's results, with the counts and the slider that narrow them."""

import re
from typing import NamedTuple

from sour.model.errors import SourError
from sour.query.fuzzy import filter_text, level_in, with_level
from sour.service.library import Library
from sour.service.views.manager import Params, view
from sour.store import statements
from sour.views.rendering import manager_address, render
from sour_schema.concepts import Count, CountMatches
from sour_schema.limits import MAX_QUERY_CHARS, MAX_RESULTS
from sour_schema.requests import Search
from sour_schema.searches import SavedSearch
from sour_schema.thesaurus import GetTerm
from sour_schema.views import View

_PAGE_LENGTH = 20
_LEVELS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2)


class Slider(NamedTuple):
    addresses: list[str]
    stop: int
    level: float | None
    """None while the query is only words that name a subject."""


def _slider(library: Library, query: str) -> Slider | None:
    level, fuzzy, first = level_in(query), query, []
    if level is None:
        try:
            fuzzy = filter_text("about", library.answer(GetTerm(query)).name)
        except SourError:
            return None
        first = [query]
    queries = first + [with_level(fuzzy, stop) for stop in _LEVELS]
    stop = min(range(len(_LEVELS)), key=lambda n: abs(_LEVELS[n] - level)) if level else 0
    return Slider([manager_address(q=text) for text in queries], stop, level)


def _narrowed(query: str, count: Count, *, typing: bool) -> tuple[str, bool]:
    """The address with a count's filter, or without one that is there; and whether it is there."""
    rest, found = re.subn(rf"(?<!\S){re.escape(count.filter)}(?:\s+|$)", "", query)
    # An unfinished word must stay the last.
    added = f"{count.filter} {query}" if typing else f"{query} {count.filter}"
    return manager_address(q=rest.strip() if found else added, typing=int(typing)), bool(found)


@view("search")
def search(library: Library, params: Params) -> View:
    query, typing = params.query, bool(params["typing"])
    as_typed = params["q"][:MAX_QUERY_CHARS]
    limit = params.number("limit", most=MAX_RESULTS) or _PAGE_LENGTH
    # One hit too many tells whether there are more.
    found = library.answer(Search(as_typed, min(limit + 1, MAX_RESULTS), typing))
    later = params.hurried and bool(found.hits)
    counts = None if later else library.answer(CountMatches(found.correction or as_typed, typing))
    saved = [one for one in statements.every(library.db, SavedSearch) if one.query == query]
    return render(
        "search",
        query,
        query=query,
        hits=found.hits[:limit],
        correction=found.correction,
        unclassified=found.unclassified,
        more=len(found.hits) > limit and params.address(limit=min(limit * 3, MAX_RESULTS)),
        counts=counts,
        narrowed=lambda count: _narrowed(found.correction or query, count, typing=typing),
        typing=int(typing),
        slider=None if later else _slider(library, query),
        saved=next(iter(saved), None),
    )
