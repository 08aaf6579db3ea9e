"""Finds the pages in which a query's words stand together, and how closely."""

from collections.abc import Iterator

from tantivy import Query

from sour.index.snapshot import Snapshot, among, any_of, phrase, within
from sour.query.terms import Term, content
from sour.words.languages import stems

_SLOPS = {0: 0.8, 3: 0.6, 8: 0.45, 24: 0.3}
"""How many steps the stems may be from standing as typed, and what that is worth."""
_OWN_ENDINGS = 0.9
"""The worth of stems that stand together, when the words are those that were typed."""
_STOP_WORDS_BETWEEN = 3
_OUT_OF_REACH = 0.25
"""A page that much less close than enough others will not pass them."""
_FORMS_IN_PHRASES = 4
_Test = list[list[Query]]
"""For each reading of the query, the likeliest first, phrases of which a page needs one."""


def _lines(terms: list[Term]) -> list[list[str]]:
    """The query's words, with each likely ending of the last."""
    start = [term.word for term in terms[:-1]]
    return [[*start, last] for last in terms[-1].forms[:_FORMS_IN_PHRASES]]


class Nearness:
    def __init__(self, index: Snapshot, terms: list[Term]) -> None:
        self._index = index
        self._terms = terms
        lines = _lines(content(terms))
        stemmed = (tuple(stems(line, name)) for line in lines for name in index.languages)
        self._stemmed = [line for line in dict.fromkeys(stemmed) if len(line) > 1]

    def _as_written(self, stop_words_between: int) -> _Test:
        slop = stop_words_between * (len(self._terms) - 1)
        return [[phrase("words", line, slop)] for line in _lines(self._terms)]

    def _as_stems(self, slop: int) -> _Test:
        return [[phrase(f, line, slop) for f in ("body", "aside")] for line in self._stemmed]

    def _tests(self) -> Iterator[tuple[_Test, float]]:
        """From the tightest to the loosest, each with its worth."""
        if not self._stemmed:  # Stop words beside one other word say less.
            yield self._as_written(0), _SLOPS[8]
            yield self._as_written(_STOP_WORDS_BETWEEN), _SLOPS[24]
            return
        yield self._as_written(0), 1.0
        for slop, worth in _SLOPS.items():
            yield self._as_stems(slop), worth

    def _passing(self, test: _Test, condition: Query | None, enough: int) -> set[int]:
        found: set[int] = set()
        for phrases in test:
            # Around a union of phrases, a condition would not keep tantivy from reading every page.
            either = any_of(within(one, condition) for one in phrases)
            found.update(self._index.best(either, enough))
            if len(found) >= enough:
                break
        return found

    def _passing_among(self, test: _Test, page_ids: set[int]) -> set[int]:
        return self._passing(test, among(page_ids), len(page_ids)) if page_ids else set()

    def worths(
        self, known: set[int], condition: Query | None, enough: int, pool: int
    ) -> dict[int, float]:
        """Of the known pages that pass a test, and of up to `pool` others for each test.

        A test of the whole library reads every page that has all the words. So others are looked
        for only while the known ones are not `enough`.
        """
        found: dict[int, float] = {}
        lowest = 0.0
        for test, worth in self._tests():
            if worth < lowest:
                break
            new = self._passing_among(test, known - found.keys())
            if len(found) + len(new) < enough:
                new |= self._passing(test, condition, pool) - found.keys()
            found |= dict.fromkeys(new, worth)
            if worth == _SLOPS[0]:
                with_endings = self._passing_among(self._as_written(_STOP_WORDS_BETWEEN), new)
                found |= dict.fromkeys(with_endings, _OWN_ENDINGS)
            if enough and len(found) >= enough:
                lowest = lowest or worth - _OUT_OF_REACH
            elif worth == 1:  # Most fail even the loosest test, and need take no other.
                known = self._passing_among(self._as_stems(max(_SLOPS)), known - found.keys())
        return found
