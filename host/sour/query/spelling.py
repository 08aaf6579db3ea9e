"""Mends typos, with the library's own words as the dictionary."""

from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sour.index.snapshot import Snapshot, all_of, phrase, term
from sour.query.terms import Term, is_known, term_for
from sour.words.split import is_unspaced

_SHORTEST = 4
_SHORTEST_FOR_TWO_SLIPS = 8
_CANDIDATES = 6
_MOST_MENDED = 5
_RARE = 2
"""A word in this few pages may be someone else's typo."""
_NEAR_SLOP = 12


def _candidates(index: Snapshot, word: str) -> list[str]:
    """The library's words a slip or two away: the closest first, and of those the commonest."""
    known = index.completions(word[:2])
    # A slip in the first two letters is looked up directly, and must be the only one.
    letters = {*"abcdefghijklmnopqrstuvwxyz", *word} if word.isascii() else _alphabet(word)
    slips = {word[1:], word[0] + word[2:], word[1] + word[0] + word[2:]}
    slips.add(word[0] + word[2] + word[1] + word[3:])
    for at in (0, 1):
        slips.update(word[:at] + letter + word[at + cut :] for letter in letters for cut in (0, 1))
    known.update((slip, count) for slip in slips if (count := index.frequency("words", slip)))
    known.pop(word, None)
    most = 2 if len(word) >= _SHORTEST_FOR_TWO_SLIPS else 1
    close = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=most, limit=None)
    ordered = sorted((distance, -known[other], other) for other, distance, _ in close)
    return [other for *_, other in ordered if other.isalpha()][:_CANDIDATES]


def _alphabet(word: str) -> set[str]:
    """The letters that Unicode keeps near the word's own."""
    middle = ord(max(word))
    return {*word, *filter(str.isalpha, map(chr, range(middle - 32, middle + 33)))}


def _could_be_a_typo(word: str) -> bool:
    return len(word) >= _SHORTEST and word.isalpha() and not is_unspaced(word)


def _stands_with(index: Snapshot, terms: list[Term], at: int, word: str) -> bool:
    line = [word if place == at else other.word for place, other in enumerate(terms)]
    return len(line) > 1 and index.matches(phrase("words", line, _NEAR_SLOP))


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
        options = _candidates(index, terms[at].word)
        best = next((word for word in options if _stands_with(index, terms, at, word)), None)
        if not best and unknown and not is_a_word(terms[at].word):
            others = [found.present() for place, found in enumerate(terms) if place not in unknown]
            fitting = (
                word
                for context in (others, [])
                for word in options
                if index.matches(all_of([term("words", word), *context]))
            )
            best = next(fitting, None)
        if best:
            mended[at] = term_for(index, best)
    return mended
