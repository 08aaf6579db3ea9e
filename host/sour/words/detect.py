"""Tells which language a page is in."""

import re
from typing import cast

from resiliparse.parse.lang import detect_fast

from sour.words.languages import DEFAULT_LANGUAGE, stop_words
from sour.words.split import words

_TAG = re.compile(r"[a-z]{2,3}(?![a-z])")
_ENOUGH_CHARS = 60
_PROSE_SHARE = 0.2
"""Of the words of real prose, at least this many are its language's stop words."""


def _stop_share(found: list[str], language: str) -> float:
    stop = stop_words(language)
    return sum(word in stop for word in found if len(word) > 1) / max(len(found), 1)


def language_of(declared: str, sample: str) -> str:
    """The declared language, unless it is English, which templates declare for any text.

    The detector takes lists of names and code for all sorts of languages, so in the Latin script
    it is believed only when the stop words agree.
    """
    tag = _TAG.match(declared.strip().lower())
    if tag and tag[0] != DEFAULT_LANGUAGE:
        return tag[0]
    found = words(sample)
    english = _stop_share(found, DEFAULT_LANGUAGE)
    if len(sample) < _ENOUGH_CHARS or english >= _PROSE_SHARE:
        return DEFAULT_LANGUAGE
    ranked = cast(list[tuple[str, int]], detect_fast(sample, n_results=3))
    guesses = [name for name, _ in ranked if name != "unknown"]
    if guesses and 2 * sum(map(str.isascii, found)) < len(found):
        return guesses[0]
    least = max(_PROSE_SHARE, 2 * english)
    return next((name for name in guesses if _stop_share(found, name) >= least), DEFAULT_LANGUAGE)
