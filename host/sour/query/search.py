"""Runs a search: gathers the candidates for a query, and puts them in order."""

from collections.abc import Iterable

import numpy as np
from tantivy import Query

from sour.index.embedder import Semantics
from sour.index.snapshot import Snapshot, all_of, among, within
from sour.index.terms import NO_STEMS, Floats
from sour.model.errors import SourError
from sour.query import scoring
from sour.query.candidates import POOL, Candidates
from sour.query.conditions import condition
from sour.query.hits import hit
from sour.query.interpret import MOST_WORDS, Interpreter
from sour.query.snippets import Passages
from sour.query.syntax import Parsed, parse, wanted_words
from sour.query.terms import content, term_for
from sour.store import pages
from sour.store.connections import Connections
from sour_schema.requests import Search
from sour_schema.results import Results

LEAST_COSINE = 0.35
"""For a page that has none of the query's words."""
_ORDERS = {
    "recent": ("last_read", True),
    "newest": ("last_read", True),
    "date": ("last_read", True),
    "oldest": ("last_read", False),
    "visits": ("visits", True),
}


class Finder:
    """One search of one state of the library."""

    def __init__(self, db: Connections, index: Snapshot, semantics: Semantics | None) -> None:
        self._db = db
        self._index = index
        self._meanings = semantics.meanings if semantics else None
        self._interpreter = Interpreter(index, semantics.model if semantics else None)

    def _links_of(self, url: str) -> list[str]:
        page = pages.page_by_url(self._db, url)
        return [reference.url for reference in pages.references_of(self._db, page)] if page else []

    def _conditions(self, parsed: Parsed) -> list[Query]:
        return [condition(self._index, node, self._links_of) for node in parsed.conditions]

    def _by_meaning(self, asked: Floats | None, strict: Query | None, limit: int) -> Iterable[int]:
        if asked is None or not self._meanings:
            return []
        nearest = self._meanings.nearest(asked, max(POOL, limit))
        found = [page for page, cosine in nearest.items() if cosine >= LEAST_COSINE]
        return self._index.best(within(among(found), strict), len(found)) if strict else found

    def _ranked(self, found: Candidates, asked: Floats | None) -> dict[int, float]:
        habits = pages.reading_habits(self._db, found.words)
        if not habits:
            return {}
        ids = [page for page, *_ in habits]

        def column(values: Iterable[float]) -> Floats:
            return np.fromiter(values, np.float32, len(ids))

        stems = None
        if found.is_question:
            vectors = self._index.vectors.of(ids)
            stems = self._index.vectors.matrix([vectors.get(page, NO_STEMS) for page in ids])
        evidence = scoring.Evidence(
            words=column(found.words[page] for page in ids),
            has_all=column(page in found.has_all for page in ids),
            closeness=column(found.closeness.get(page, 0) for page in ids),
            in_title=column(page in found.in_title for page in ids),
            habit=scoring.habit(*np.array(habits).T[1:]),
            stems=stems,
            meanings=self._meanings.matrix(ids) if self._meanings and asked is not None else None,
            asked=asked,
        )
        scores = scoring.scores(evidence)
        return {ids[row]: float(scores[row]) for row in np.argsort(-scores, kind="stable")}

    def _listed(self, conditions: list[Query], sort: str | None, limit: int) -> dict[int, float]:
        field, descending = _ORDERS.get(sort or "", _ORDERS["recent"])
        query = all_of(conditions or [Query.all_query()] * bool(sort))
        ids = self._index.ordered(query, field, limit + POOL, descending=descending)
        return dict.fromkeys(ids, 0.0)

    def search(self, request: Search) -> Results:
        parsed, limit = parse(request.query), request.limit
        if parsed.sort not in (None, "relevance", *_ORDERS):
            choices = ", ".join(["relevance", *_ORDERS])
            message = f"The filter sort:{parsed.sort} is not valid. Choose from {choices}."
            raise SourError("bad_input", message)
        conditions = self._conditions(parsed)
        bare, correction = self._interpreter.terms(request, parsed.bare)
        conditions += filter(None, [self._interpreter.as_one_name(parsed.bare, bare)])
        wanted = [word for node in parsed.conditions for word in wanted_words(node)]
        terms = [term_for(self._index, word) for word in wanted[:MOST_WORDS]] + bare
        if parsed.sort in _ORDERS or not terms:
            # With no ranking to push them down, partial matches would be mere noise.
            conditions += [term.present() for term in content(bare)]
            scores = self._listed(conditions, parsed.sort, limit)
        else:
            strict = all_of(conditions) if conditions else None
            found = Candidates(self._index, terms, strict, limit)
            asked = self._interpreter.embedding(terms)
            if not found.is_full:
                found.add(self._by_meaning(asked, strict, limit))
            if wanted and strict:  # As in `cats OR site:example.org`, a match may have no word.
                found.add(self._index.best(strict, limit))
            scores = self._ranked(found, asked)
        stored = pages.pages_by_id(self._db, list(scores)[: 2 * limit])
        shown, passages = [page for page in scores if page in stored], Passages(content(terms))
        hits = [hit(self._db, stored[page], scores[page], passages) for page in shown[:limit]]
        return Results(hits, correction if hits else None)

    def every_match(self, query: str) -> list[int]:
        """All pages that have each bare word and meet each condition. Nothing is guessed."""
        parsed = parse(query)
        parsed.conditions += parsed.bare
        return list(self._index.best(all_of(self._conditions(parsed)), self._index.size))
