"""Asks one unchanging state of the text index."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, cast

import numpy as np
import tantivy
from numpy.typing import NDArray
from tantivy import Occur, Query

from sour.index.entries import SCHEMA
from sour.index.terms import Packed, TermVectors

_MOST_LANGUAGES = 100
_KEY_STEMS = 25
FEW_IDS = 800
"""Below this many, looking each up is several times quicker than tantivy's query for a set."""
Mask = NDArray[np.bool_]
"""One entry for each page id."""


def term(field: str, value: str) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="freq")


def phrase(field: str, words: Sequence[str], slop: int = 0) -> Query:
    if len(words) == 1:
        return term(field, words[0])
    return Query.phrase_query(SCHEMA, field, list(words), slop)


def _joined(occur: Occur, queries: Iterable[Query]) -> Query:
    clauses = [(occur, query) for query in queries]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def any_of(queries: Iterable[Query]) -> Query:
    return _joined(Occur.Should, queries)


def all_of(queries: Iterable[Query]) -> Query:
    return _joined(Occur.Must, queries)


def none_of(query: Query) -> Query:
    return Query.boolean_query([(Occur.Must, Query.all_query()), (Occur.MustNot, query)])


def within(query: Query, condition: Query | None) -> Query:
    """The query's matches that meet the condition, with their scores unchanged."""
    return all_of([query, Query.const_score_query(condition, 0.0)]) if condition else query


def among(page_ids: Iterable[int]) -> Query:
    ids = list(page_ids)
    if len(ids) < FEW_IDS:
        return any_of(Query.term_query(SCHEMA, "id", page) for page in ids)
    return Query.term_set_query(SCHEMA, "id", ids)


READ, _UNREAD = term("tags", "is:read"), term("tags", "is:unread")


class Snapshot:
    def __init__(self, searcher: tantivy.Searcher, vectors: TermVectors) -> None:
        self._searcher = searcher
        self.vectors = vectors
        self.size = searcher.num_docs
        tags = searcher.terms_with_prefix("tags", "lang:", limit=_MOST_LANGUAGES)
        self.languages = [name for tag, _ in tags if (name := tag.removeprefix("lang:"))]
        """The library's languages, the commonest first."""
        unread = searcher.doc_freq("tags", "is:unread")
        self.is_mixed = bool(unread and searcher.doc_freq("tags", "is:read"))
        """It has pages that were read, and others that were only crawled, listed or bookmarked."""

    def _page_ids(self, hits: list[tuple[Any, tantivy.DocAddress]]) -> list[int]:
        return cast(list[int], self._searcher.fast_field_values("id", [*map(itemgetter(1), hits)]))

    def _room(self, limit: int) -> int:
        """tantivy sets memory aside for the whole limit, and fails on 0."""
        return max(1, min(limit, self.size))

    def best(self, query: Query, limit: int) -> dict[int, float]:
        """The best pages and their scores, best first."""
        hits = self._searcher.search(query, self._room(limit), count=False).hits
        return dict(zip(self._page_ids(hits), map(itemgetter(0), hits), strict=True))

    def like(
        self, stems: list[str], packed: Packed, limit: int, condition: Query | None = None
    ) -> dict[int, float]:
        """The pages with most of a text's weightiest stems. `packed` is in the order of `stems`."""
        # A stem that no other page has cannot lead to one.
        weights = self.vectors.weights(packed) * (self.vectors.frequencies(packed) > 0)
        query = any_of(
            Query.boost_query(term("body", stems[at]), float(weights[at]))
            for at in (-weights).argsort()[:_KEY_STEMS]
        )
        return self.best(within(query, condition), limit)

    def ordered(self, query: Query, field: str, limit: int, *, descending: bool) -> list[int]:
        order = tantivy.Order.Desc if descending else tantivy.Order.Asc
        found = self._searcher.search(query, self._room(limit), False, field, order=order)
        return self._page_ids(found.hits)

    def allowed(self, page_ids: Iterable[int]) -> list[int]:
        return list(page_ids)

    def matches(self, query: Query) -> bool:
        return bool(self._searcher.search(query, 1, count=False).hits)

    def may_crowd_out_read(self, page_ids: Iterable[int]) -> bool:
        """If not, asking again among the pages that were read would find no other."""
        return self.is_mixed and self.matches(all_of([_UNREAD, among(page_ids)]))

    def frequency(self, field: str, value: str) -> int:
        return self._searcher.doc_freq(field, value)

    def completions(self, prefix: str, limit: int | None = None) -> dict[str, int]:
        """The words that start so, with the number of pages that hold each, commonest first."""
        return dict(self._searcher.terms_with_prefix("words", prefix, limit=limit))
