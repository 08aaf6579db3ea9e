"""Runs a search: gathers the candidates for a query, and puts them in order."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future

import numpy as np
from tantivy import Query

from sour.index.concepts import Concepts
from sour.index.embedder import Semantics
from sour.index.facet_table import Ints
from sour.index.restriction import Restricted
from sour.index.snapshot import READ, Mask, Snapshot, all_of, among, within
from sour.index.terms import Floats
from sour.model.errors import SourError
from sour.query import scoring
from sour.query.candidates import POOL, Candidates
from sour.query.conditions import condition
from sour.query.fuzzy import Fuzzy, wanted_concepts
from sour.query.hits import hit
from sour.query.interpret import MOST_WORDS, Interpreter
from sour.query.listing import ORDERS, by_field, by_level
from sour.query.selections import Selector
from sour.query.snippets import Passages
from sour.query.syntax import And, Parsed, parse, wanted_words
from sour.query.terms import content, term_for
from sour.store import pages
from sour.store.connections import Connections
from sour_schema.requests import Search
from sour_schema.results import Results

LEAST_COSINE = 0.35
"""For a page that has none of the query's words."""


class Finder:
    """One search of one state of the library."""

    def __init__(
        self,
        db: Connections,
        index: Snapshot,
        semantics: Semantics | None,
        concepts: Callable[[], Concepts],
    ) -> None:
        self._selector = Selector(db, concepts)
        self._mask: Mask | None = None
        self._db = db
        self._index = self._whole = index
        self._meanings = semantics.meanings if semantics else None
        self._interpreter = Interpreter(index, semantics.model if semantics else None)

    @property
    def uses_facets(self) -> bool:
        return self._selector.was_asked

    def _conditions(self, parsed: Parsed) -> list[Query]:
        """Those that the text index answers. The others narrow the index itself."""
        selected = [node for node in parsed.conditions if self._selector.selects(node)]
        if selected:
            self._mask = self._selector.mask(And(tuple(selected)))
            self._index = Restricted(self._whole, self._mask)
        others = [node for node in parsed.conditions if node not in selected]
        return [condition(self._whole, node, self._db, self._selector) for node in others]

    def _by_meaning(self, asked: Floats, strict: Query | None, limit: int) -> Iterable[int]:
        if not self._meanings:
            return []
        nearest = self._meanings.nearest(asked, max(POOL, limit))
        found = [page for page, cosine in nearest.items() if cosine >= LEAST_COSINE]
        found = self._index.allowed(found)
        return self._index.best(within(among(found), strict), len(found)) if strict else found

    def _ranked(self, found: Candidates, embedding: Future[Floats] | None) -> dict[int, float]:
        habits = pages.reading_habits(self._db, found.words)
        if not habits:
            return {}
        ids = [page for page, *_ in habits]

        def column(values: Iterable[float]) -> Floats:
            return np.fromiter(values, np.float32, len(ids))

        evidence = scoring.Evidence(
            words=column(found.words[page] for page in ids),
            has_all=column(page in found.has_all for page in ids),
            closeness=column(found.closeness.get(page, 0) for page in ids),
            in_title=column(page in found.in_title for page in ids),
            habit=scoring.habit(*np.array(habits).T[1:]),
            is_read=column(visits > 0 for _, visits, *_ in habits),
            stems=self._index.vectors.matrix_of(ids) if found.is_question else None,
            meanings=self._meanings.matrix(ids) if self._meanings and embedding else None,
            asked=embedding.result() if embedding else None,
            is_cream=found.is_full,
        )
        scores = scoring.scores(evidence)
        return {ids[row]: float(scores[row]) for row in np.argsort(-scores, kind="stable")}

    def _listed(
        self, conditions: list[Query], concepts: list[Fuzzy], sort: str | None, limit: int
    ) -> dict[int, float]:
        mask, selector = self._mask, self._selector
        if concepts and sort not in ORDERS and mask is not None:
            levels = np.mean([selector.levels(one) for one in concepts], axis=0)
            return by_level(self._whole, selector.concepts, levels, mask, conditions, limit)
        query = all_of(conditions or [Query.all_query()] * bool(sort or mask is not None))
        return by_field(self._index, query, sort, limit)

    def search(self, request: Search) -> Results:
        parsed, limit = parse(request.query), request.limit
        if parsed.sort not in (None, "relevance", *ORDERS):
            choices = ", ".join(["relevance", *ORDERS])
            message = f"The filter sort:{parsed.sort} is not valid. Choose from {choices}."
            raise SourError("bad_input", message)
        conditions = self._conditions(parsed)
        bare, correction = self._interpreter.terms(request, parsed.bare)
        conditions += filter(None, [self._interpreter.as_one_name(parsed.bare, bare)])
        wanted = [word for node in parsed.conditions for word in wanted_words(node)]
        terms = [term_for(self._index, word) for word in wanted[:MOST_WORDS]] + bare
        concepts = [one for node in parsed.conditions for one in wanted_concepts(node)]
        if parsed.sort in ORDERS or not terms:
            # With no ranking to push them down, partial matches would be mere noise.
            conditions += [term.present() for term in content(bare)]
            scores = self._listed(conditions, concepts, parsed.sort, limit + POOL)
            passages = Passages(content(terms))
        else:
            strict = all_of(conditions) if conditions else None
            embedding = self._interpreter.embedding(terms)
            found = Candidates(self._index, terms, strict, limit)
            if len(found.words) >= POOL and self._index.may_crowd_out_read(found.words):
                found.join(Candidates(self._index, terms, all_of([*conditions, READ]), limit))
            passages = Passages(content(terms))  # While the query is still being embedded.
            if not found.is_full and embedding:
                found.add(self._by_meaning(embedding.result(), strict, limit))
            if wanted and strict:  # As in `cats OR site:example.org`, a match may have no word.
                found.add(self._index.best(strict, limit))
            scores = self._ranked(found, embedding)
        stored = pages.pages_by_id(self._db, list(scores)[: 2 * limit])
        shown = [page for page in scores if page in stored]
        hits = [hit(self._db, stored[page], scores[page], passages) for page in shown[:limit]]
        for page, shown_hit in zip(shown, hits, strict=False):
            matches = (self._selector.concepts.match(page, c.term, c.facets) for c in concepts)
            shown_hit.matches = [*filter(None, matches)]
        return Results(hits, correction if hits else None)

    def every_match(self, query: str, page_ids: list[int] | None = None) -> list[int]:
        """All pages that have each bare word and meet each condition. Nothing is guessed."""
        parsed = parse(query)
        parsed.conditions += parsed.bare
        conditions = self._conditions(parsed) or [Query.all_query()] * (self._mask is not None)
        conditions += [among(page_ids)] if conditions and page_ids is not None else []
        return list(self._index.best(all_of(conditions), self._index.size))

    def sample(self, request: Search, most: int) -> tuple[Ints, bool]:
        """The matches of a query as it is searched, and whether there are more than these."""
        parsed = parse(request.query)
        conditions = self._conditions(parsed)
        bare, _ = self._interpreter.terms(request, parsed.bare)
        conditions += filter(None, [self._interpreter.as_one_name(parsed.bare, bare)])
        conditions += [term.present() for term in content(bare)]
        if conditions:
            found = self._whole.best(all_of(conditions), most)
            return np.array(self._index.allowed(found), np.int32), len(found) == most
        ids = self._selector.concepts.page_ids()
        return ids if self._mask is None else ids[self._mask.take(ids, mode="clip")], False
