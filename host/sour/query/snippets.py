"""Picks the passage of a page that best shows why it was found."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

from rapidfuzz.distance import Prefix

from sour.model.names import one_line
from sour.model.text import Block
from sour.query.terms import Term
from sour.words.languages import stem_all
from sour.words.split import fold_loosely, is_unspaced, lower_ascii, word_at

LENGTH = 220
_LEAD = 50
"""Characters shown before the first match."""
_MOST_FINDS = 200
_WORDS_IN_FRAGMENT = 8
_WORTH_SHOWING = 80


class Snippet(NamedTuple):
    text: str
    highlights: list[tuple[int, int]]
    quoted: str
    """A few whole words of the passage, for a text fragment."""


def _starts(term: Term) -> set[str]:
    """What each form of the word begins with: "studi" and "studies" give "stud"."""
    shared = {term.word[: Prefix.similarity(term.word, stem)] for stem in term.stems}
    starts = {
        start[:-1] if start[-1] in "iy" and len(start) > 3 else start for start in shared if start
    }
    starts = starts or set(term.forms)
    return {a for a in starts if not any(a != b and a.startswith(b) for b in starts)}


def _pattern(start: str) -> re.Pattern[str]:
    """Matches at the start of a word. The letters come first, so the search skips ahead to them."""
    letters = re.escape(start)
    return re.compile(letters if is_unspaced(start) else rf"{letters}(?<![^\W_]{letters})")


def _best_window(finds: list[tuple[int, int]]) -> tuple[float, int]:
    """The worth and start of the stretch with the most terms, rare ones counting for more."""
    totals = Counter(number for _, number in finds)
    worths = {number: 1 + 1 / total for number, total in totals.items()}
    inside = dict.fromkeys(totals, 0)
    best, best_start, worth, first = 0.0, 0, 0.0, 0
    for at, number in finds:
        worth += 0 if inside[number] else worths[number]
        inside[number] += 1
        while at - finds[first][0] > LENGTH - 2 * _LEAD or inside[finds[first][1]] > 1:
            inside[finds[first][1]] -= 1
            worth -= 0 if inside[finds[first][1]] else worths[finds[first][1]]
            first += 1
        tight = worth - (at - finds[first][0]) / (10 * LENGTH)
        if tight > best + 1e-9:
            best, best_start = tight, finds[first][0]
    return best, best_start


def _cut(text: str, at: int) -> tuple[int, int]:
    """A passage around a position, from the start of its block if that is near, in whole words."""
    start = text.rfind("\n", 0, at) + 1
    if at - start > 2 * _LEAD:
        space = text.find(" ", at - _LEAD, at)
        start = space + 1 if space >= 0 else at - _LEAD // 2
    end = start + LENGTH
    if end < len(text):
        space = text.rfind(" ", end - _LEAD, end)
        end = space if space >= 0 else end
    return start, end


def _quoted(text: str, at: int) -> str:
    start = max(text.rfind(" ", 0, at), text.rfind("\n", 0, at)) + 1
    line = text[start : start + 4 * LENGTH].partition("\n")[0]
    whole = line.split()[: -1 if len(line) == 4 * LENGTH else None]
    return " ".join(whole[:_WORDS_IN_FRAGMENT])


class Passages:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = list({term.word: term for term in terms}.values())
        self._forms = {form for term in terms for form in term.forms}
        self._stems = {stem for term in terms for stem in term.stems}
        self._patterns = [
            (number, _pattern(start))
            for number, term in enumerate(self.terms)
            for start in _starts(term)
        ]

    def _finds(self, folded: str) -> list[tuple[int, int]]:
        """Where each term seems to stand, by its first letters, which is quick on a long page."""
        return sorted(
            {
                (match.start(), number)
                for number, pattern in self._patterns
                for match in islice(pattern.finditer(folded), _MOST_FINDS)
            }
        )

    def _highlights(self, passage: str, language: str) -> list[tuple[int, int]]:
        marked: list[tuple[int, int]] = []
        for at, _ in self._finds(fold_loosely(passage)):
            word, end = word_at(passage, at)
            if word in self._forms or stem_all([word], language)[0] in self._stems:
                marked.append((marked.pop()[0] if marked and at <= marked[-1][1] else at, end))
        return marked

    def best(self, blocks: list[Block], title: str, language: str) -> Snippet:
        text = "\n".join([block.text for block in blocks if block.text != title])
        finds = self._finds(lower_ascii(text))
        if len({number for _, number in finds}) < len(self.terms) and not text.isascii():
            finds = self._finds(fold_loosely(text))
        worth, at = _best_window(finds)
        if not worth:
            opening = next((block.text for block in blocks if len(block.text) > _WORTH_SHOWING), "")
            at = max(0, text.find(opening))
        start, end = _cut(text, at)
        passage = one_line(text[start:end])
        passage = "…" * (text[start - 1 : start] not in "\n") + passage + "…" * (end < len(text))
        return Snippet(
            passage, self._highlights(passage, language), _quoted(text, at) if worth else ""
        )


def passage_url(url: str, quoted: str) -> str:
    """The URL with a text fragment. A dash has a meaning there, so it is encoded too."""
    if not quoted:
        return url
    return f"{url}{'' if '#' in url else '#'}:~:text={quote(quoted, safe='').replace('-', '%2D')}"
