"""Gathers the pages that may answer a query, with the evidence that the text index has for each."""

from dataclasses import dataclass, field

from tantivy import Query

from sour.index.snapshot import Snapshot, all_of, among, any_of, phrase, within
from sour.query.terms import Term

POOL = 50
"""From each source of candidates, unless more results are wanted."""
SLOPS = (24, 10, 5, 2, 0)
"""Ever tighter tests of nearness: how many steps the words may be from standing as typed."""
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


def _near(name: str, terms: list[Term], slop: int) -> Query:
    start = [term.word for term in terms[:-1]]
    return any_of(
        phrase(name, [*start, last], slop) for last in terms[-1].forms[:_FORMS_IN_PHRASES]
    )


def _closeness(
    index: Snapshot, terms: list[Term], condition: Query | None, pool: int
) -> dict[int, float]:
    found: dict[int, float] = {}
    chosen = content(terms)
    for level, slop in enumerate(SLOPS, 1):
        # Stop words must be in their places only for the tightest test.
        line = chosen if slop and len(chosen) > 1 else terms
        pages = index.best(within(_near("words", line, slop), condition), pool)
        found.update(dict.fromkeys(pages, level / len(SLOPS)))
        if not pages:
            break
        if len(pages) < pool:
            condition = among(pages)
    return found


def gather(
    index: Snapshot, terms: list[Term], condition: Query | None, extra: list[int], limit: int
) -> Candidates:
    """`extra` names pages that were found some other way, and only need their evidence."""
    pool, chosen = max(POOL, limit), content(terms)
    distinct = list({term.word: term for term in chosen}.values())
    ranking = any_of(query for term in distinct for query in term.ranking())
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
