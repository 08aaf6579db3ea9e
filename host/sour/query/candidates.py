"""Gathers the pages that may answer a query, with the evidence that the text index has for each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tantivy import Query

from sour.index.snapshot import Snapshot, all_of, among, any_of, phrase, within
from sour.query.terms import Term
from sour.words.languages import stems

POOL = 50
"""From each source of candidates, unless more results are wanted."""
SLOPS = (24, 8, 3, 0)
"""Ever tighter tests of nearness: how many steps the stems may be from standing as typed."""
_STOP_WORDS_BETWEEN = 3
_WORTHS = (0.3, 0.45, 0.6, 0.8, 0.9, 1.0)
"""Of passing each of those tests, then with the words' own endings, then exactly as typed."""
_LONGEST_NEAR = 32
_FORMS_IN_PHRASES = 4


@dataclass
class Candidates:
    words: dict[int, float] = field(default_factory=dict)
    """Every candidate, with its BM25 score."""
    has_all: set[int] = field(default_factory=set)
    closeness: dict[int, float] = field(default_factory=dict)
    in_title: set[int] = field(default_factory=set)


def content(terms: list[Term]) -> list[Term]:
    """The terms that are not stop words, or all of them if every one is."""
    return [term for term in terms if term.stems or len(term.forms) > 1] or terms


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


def gather(
    index: Snapshot, terms: list[Term], condition: Query | None, extra: list[int], limit: int
) -> Candidates:
    """`extra` names pages that were found some other way, and only need their evidence."""
    pool, chosen = max(POOL, limit), content(terms)
    distinct = list({term.word: term for term in chosen}.values())
    repeats = Counter(term.word for term in chosen)
    ranking = any_of(query for term in distinct for query in term.ranking(repeats[term.word]))
    everything = all_of(term.present() for term in distinct)
    found = Candidates(index.best(within(ranking, condition), pool))
    complete = index.best(within(within(ranking, everything), condition), pool)
    found.words |= complete
    if complete and 1 < len(terms) <= _LONGEST_NEAR:
        found.closeness = _closeness(index, terms, condition, pool)
    if unscored := {*found.closeness, *extra} - found.words.keys():
        found.words |= dict.fromkeys(unscored, 0.0)
        found.words |= index.best(within(ranking, among(unscored)), len(unscored))
    if complete:
        these = among(found.words)
        found.has_all = set(index.best(all_of([these, everything]), len(found.words)))
        titled = all_of(any_of(phrase("title", [form]) for form in term.forms) for term in distinct)
        found.in_title = set(index.best(all_of([these, titled]), len(found.words)))
    return found
