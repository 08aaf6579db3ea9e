"""Gathers the pages that may answer a query, with the evidence that the text index has for each."""

from collections import Counter
from collections.abc import Iterable

from tantivy import Query

from sour.index.snapshot import Snapshot, all_of, among, any_of, phrase, within
from sour.query.nearness import Nearness
from sour.query.terms import Term, content

POOL = 50
"""From each source of candidates, unless more results are wanted."""
_ENOUGH_CLOSE = 10
_LONGEST_NEAR = 32


class Candidates:
    def __init__(
        self, index: Snapshot, terms: list[Term], condition: Query | None, limit: int
    ) -> None:
        pool, chosen = max(POOL, limit), content(terms)
        distinct = list({term.word: term for term in chosen}.values())
        repeats = Counter(term.word for term in chosen)
        each = [term.ranking(repeats[term.word]) for term in distinct]
        self._index = index
        self._ranking = any_of(query for queries in each for query in queries)

        def best_with(query: Query | None) -> dict[int, float]:
            return index.best(within(within(self._ranking, query), condition), pool)

        complete = index.best(within(all_of(map(any_of, each)), condition), pool)
        self.words = complete
        """Every candidate, with its BM25 score."""
        if len(complete) < pool and len(distinct) > 1:
            complete = best_with(all_of(term.present() for term in distinct))
            self.words = best_with(None) | complete
        self.is_full = len(complete) == pool
        """So many pages have every word that one with none could not reach the top."""
        self.closeness: dict[int, float] = {}
        self.in_title: dict[int, float] = {}
        if complete:
            titled = (any_of(phrase("title", [form]) for form in term.forms) for term in distinct)
            self.in_title = best_with(all_of(titled))
            self.words = self.words | self.in_title
        if complete and 1 < len(terms) <= _LONGEST_NEAR:
            # Unless the pool is full, no other page has all the words.
            enough = max(_ENOUGH_CLOSE, limit) if self.is_full else 0
            known = {*complete, *self.in_title}
            self.closeness = Nearness(index, terms).worths(known, condition, enough, pool)
            self.add(self.closeness)
        self.has_all = {*complete, *self.in_title, *self.closeness}
        self.is_question = len(distinct) > 1 and len(self.closeness) < _ENOUGH_CLOSE
        """The words do not settle it, so the candidates should be compared with each other."""

    def join(self, other: "Candidates") -> None:
        self.words = other.words | self.words
        self.closeness = self.closeness | other.closeness
        self.in_title = self.in_title | other.in_title
        self.has_all |= other.has_all

    def add(self, page_ids: Iterable[int]) -> None:
        """Take in pages that were found some other way."""
        if new := set(page_ids) - self.words.keys():
            self.words |= dict.fromkeys(new, 0.0)
            self.words |= self._index.best(within(self._ranking, among(new)), len(new))
