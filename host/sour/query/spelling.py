"""Mends typos, with the library's own words as the dictionary."""

from collections.abc import Callable
from functools import partial

from rapidfuzz import process
from rapidfuzz.distance import OSA
from tantivy import Query

from sour.index.snapshot import Snapshot, all_of, phrase, term
from sour.query.terms import Term, is_known, term_for
from sour.words.split import is_unspaced

_SHORTEST = 4
_SHORTEST_FOR_TWO_SLIPS = 8
_LOOKED_UP = 3
"""Every slip in this many first letters is tried. The words that share them are few."""
_CANDIDATES = 6
_MOST_MENDED = 5
_RARE = 2
"""A word in this few pages may be someone else's typo."""
_NEAR_SLOP = 12


def _slips(word: str, before: int) -> set[str]:
    """What it would be without one slip among its first letters."""
    letters = {*"abcdefghijklmnopqrstuvwxyz", *word} if word.isascii() else _alphabet(word)
    found = set()
    for at in range(before):
        start, rest = word[:at], word[at + 1 :]
        found |= {start + rest, start + rest[:1] + word[at] + rest[1:]}
        found.update(start + letter + end for letter in letters for end in (rest, word[at:]))
    return found


def _close(known: dict[str, int], word: str, slips: int) -> list[str]:
    close = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    found = [other for other, distance, _ in close if distance == slips and other.isalpha()]
    return sorted(found, key=lambda other: (-known[other], other))


def _candidates(index: Snapshot, word: str) -> list[str]:
    """The library's words a slip or two away: the closest first, and of those the commonest."""
    known = index.completions(word[:_LOOKED_UP])
    counts = ((slip, index.frequency("words", slip)) for slip in _slips(word, _LOOKED_UP))
    known.update((slip, count) for slip, count in counts if count)
    found = _close(known, word, 1)
    if len(word) >= _SHORTEST_FOR_TWO_SLIPS and not (found and known[found[0]] > _RARE):
        found += _close(index.completions(word[:2]), word, 2)
    # The counts still hold the words of a page that was just forgotten.
    return [other for other in found[:_CANDIDATES] if index.matches(term("words", other))]


def _alphabet(word: str) -> set[str]:
    """The letters that Unicode keeps near the word's own."""
    middle = ord(max(word))
    return {*word, *filter(str.isalpha, map(chr, range(middle - 32, middle + 33)))}


def _could_be_a_typo(word: str) -> bool:
    return len(word) >= _SHORTEST and word.isalpha() and not is_unspaced(word)


def _stands_with(index: Snapshot, terms: list[Term], at: int, word: str) -> bool:
    line = [word if place == at else other.word for place, other in enumerate(terms)]
    return len(line) > 1 and index.matches(phrase("words", line, _NEAR_SLOP))


def _occurs_with(index: Snapshot, others: list[Query], word: str) -> bool:
    return index.matches(all_of([term("words", word), *others]))


def _likeliest(options: list[str], *tests: Callable[[str], bool]) -> str:
    """The first to pass the earliest test that any passes, or else the first of all.

    That one is slowest to test, being the commonest, so it is tested only if it has a rival.
    """
    first, *rest = options
    for test in tests:
        if rival := next(filter(test, rest), None):
            return first if test(first) else rival
    return first


def mend(index: Snapshot, terms: list[Term], is_a_word: Callable[[str], bool]) -> dict[int, Term]:
    """Better terms, by position. A real word is changed only if the rest of the query proves it."""
    mended: dict[int, Term] = {}
    suspects = [at for at, found in enumerate(terms) if _could_be_a_typo(found.word)]
    unknown = [at for at in suspects if not is_known(index, terms[at])]
    if not unknown:
        suspects = [at for at in suspects if index.frequency("words", terms[at].word) <= _RARE]
        if len(terms) < 2 or not suspects or index.matches(all_of(t.present() for t in terms)):
            return mended
    for at in (unknown or suspects)[:_MOST_MENDED]:
        options, stands = (
            _candidates(index, terms[at].word),
            partial(_stands_with, index, terms, at),
        )
        best: str | None
        if options and unknown and not is_a_word(terms[at].word):
            others = [found.present() for place, found in enumerate(terms) if place not in unknown]
            best = _likeliest(options, stands, partial(_occurs_with, index, others))
        else:
            best = next(filter(stands, options), None)
        if best:
            mended[at] = term_for(index, best)
    return mended
