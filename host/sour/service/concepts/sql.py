"""The paper's fuzzy SQL: the functions that a SELECT may call, and that its views are made of."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

import msgspec

from sour.compare.comparison import Description, similarity
from sour.conceptualize.urls import canonical_url
from sour.model.domains import site_of
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.model.text import joined
from sour.query.descriptions import Describer
from sour.query.fuzzy import filter_text
from sour.service.concepts.comparing import cluster_of, members_of
from sour.service.finding import matching_pages
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store import pages
from sour.store.selecting import select
from sour_schema.concepts import Rows, Sql
from sour_schema.thesaurus import FACETS

_Functions = dict[str, Callable[..., Any]]
_MOST_REMEMBERED = 32
"""Each term or query that a statement names is answered once, for all pages."""


def _functions(library: Library) -> tuple[_Functions, _Functions]:
    """Those that the manual lists, and those whose results the views take apart."""
    db, concepts = library.db, cache(library.concepts)
    describer = cache(lambda: Describer(db, concepts()))

    @lru_cache(_MOST_REMEMBERED)
    def levels(facets: tuple[str, ...], term: str) -> list[float]:
        return list(concepts().levels(one_line(term), facets).tolist())

    def about(facets: tuple[str, ...], page_id: int, term: str) -> float:
        found = levels(facets, term)
        return found[page_id] if 0 <= page_id < len(found) else 0.0

    @lru_cache(_MOST_REMEMBERED)
    def matching(query: str) -> set[int]:
        return set(matching_pages(library, query))

    @lru_cache(_MOST_REMEMBERED)
    def referring(url: str) -> set[int]:
        return library.referring(canonical_url(url))

    def page(page_id: int) -> pages.Page:
        if found := pages.pages_by_id(db, [page_id]).get(page_id):
            return found
        raise SourError("not_found", f"No page has the id {str(page_id)[:80]}. Give pages.id.")

    @lru_cache(4096)
    def described(page_id: int) -> Description:
        return describer().describe(page(page_id))

    listed: _Functions = {facet: partial(about, (facet,)) for facet in FACETS} | {
        "about": partial(about, FACETS),
        "refers_to": lambda page_id, url: page_id in referring(url),
        "matches": lambda page_id, query: page_id in matching(query),
        "is_a": lambda page_id, name: page_id in matching(filter_text("class", name)),
        "similarity": lambda one, other: similarity(described(one), described(other)),
        "text": lambda page_id: joined(pages.text_of(db, page(page_id)).main),
    }
    return listed, {
        "facets": lambda page_id: [
            (facet, value.term, value.degree)
            for facet, values in concepts().facets_of(page_id).items()
            for value in values
        ],
        "attributes": lambda page_id: describer().coarse(page(page_id))[1],
        "references": lambda version: pages.references_in(db, version),
        "relations": lambda url: cluster_of(library, members_of(library, url)).relations,
        "terms": lambda: [
            (one.name, one.facet, one.repository, ", ".join(one.synonyms))
            for one in concepts().thesaurus.contents()[0]
            if not one.ignored
        ],
        "arcs": lambda: [
            (a.source, a.target, "broader" if a.broader else "related", a.weight, a.repository)
            for a in concepts().thesaurus.contents()[1]
        ],
    }


def _as_json(function: Callable[..., object]) -> Callable[..., str]:
    return lambda *arguments: msgspec.json.encode(function(*arguments)).decode()


@task
def sql(library: Library, request: Sql, report: Report) -> Rows:
    functions, parts = _functions(library)
    functions |= {f"sour_{name}": _as_json(part) for name, part in parts.items()}
    functions["sour_site"] = site_of
    return select(library.home.database, request.select, functions, request.seconds)
