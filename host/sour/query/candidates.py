"""Gathers the pages that may answer a query, with the evidence that the text index has for each."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tantivy import Query

from sour.index.snapshot import Snapshot, all_of, among, any_of, phrase, within
from sour.query.terms import Term, content
from sour.words.languages import stems

POOL = 50
"""From each source of candidates, unless more results are wanted."""
SLOPS = (24, 8, 3, 0)
"""Ever tighter tests of nearness: how many steps the stems may be from standing as typed."""
_STOP_WORDS_BETWEEN = 3
_WORTHS = (0.3, 0.45, 0.6, 0.8, 0.9, 1.0)
"""Of passing each of those tests, then with the words' own endings, then exactly as typed."""
_ENOUGH_CLOSE = 10
_LONGEST_NEAR = 32
_FORMS_IN_PHRASES = 4


def _lines(terms: list[Term]) -> list[list[str]]:
    """The query's words, with each likely ending of the last."""
    start = [term.word for term in terms[:-1]]
    return [[*start, last] for last in terms[-1].forms[:_FORMS_IN_PHRASES]]


def _nearness_tests(index: Snapshot, terms: list[Term]) -> Iterator[Query]:
    """From the loosest to the tightest. A page that fails one is not given the next."""
    chosen = content(terms)
    stemmed = {tuple(stems(line, name)) for line in _lines(chosen) for name in index.languages}
    if lines := [line for line in stemmed if len(line) > 1]:
        for slop in SLOPS:
            yield any_of(phrase(name, line, slop) for line in lines for name in ("body", "aside"))
    slop = _STOP_WORDS_BETWEEN * (len(terms) - 1)
    yield any_of(phrase("words", line, slop) for line in _lines(terms))
    yield any_of(phrase("words", line) for line in _lines(terms))


def _closeness(
    index: Snapshot, terms: list[Term], condition: Query | None, pool: int
) -> dict[int, float]:
    found: dict[int, float] = {}
    for test, worth in zip(_nearness_tests(index, terms), _WORTHS, strict=False):
        pages = index.best(within(test, condition), pool)
        if not pages:
            break
        found.update(dict.fromkeys(pages, worth))
        if len(pages) < pool:
            condition = among(pages)
    return found


class Candidates:
    def __init__(
        self, index: Snapshot, terms: list[Term], condition: Query | None, limit: int
    ) -> None:
        pool, chosen = max(POOL, limit), content(terms)
        distinct = list({term.word: term for term in chosen}.values())
        repeats = Counter(term.word for term in chosen)
        self._index = index
        self._ranking = any_of(q for term in distinct for q in term.ranking(repeats[term.word]))
        self.words = index.best(within(self._ranking, condition), pool)
        """Every candidate, with its BM25 score."""
        self.closeness: dict[int, float] = {}
        self.in_title: dict[int, float] = {}

        def best_with(query: Query) -> dict[int, float]:
            return index.best(within(within(self._ranking, query), condition), pool)

        everything = all_of(term.present() for term in distinct)
        complete = best_with(everything) if len(distinct) > 1 else self.words
        if complete:
            if len(complete) < pool:  # No other page can pass a stricter test.
                condition = among(complete)
            titled = (any_of(phrase("title", [form]) for form in term.forms) for term in distinct)
            self.in_title = best_with(all_of(titled))
            self.words = self.words | complete | self.in_title
            if 1 < len(terms) <= _LONGEST_NEAR:
                self.closeness = _closeness(index, terms, condition, pool)
                self.add(self.closeness)
        self.has_all = {*complete, *self.in_title, *self.closeness}
        self.is_full = len(complete) == pool
        """So many pages have every word that one with none could not reach the top."""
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
