"""Picks the passage of a page that best shows why it was found."""

from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

from rapidfuzz.distance import Prefix

from sour.model.text import Block
from sour.query.terms import Term
from sour.words.languages import stem_all
from sour.words.split import fold_loosely, is_unspaced, lower_ascii, word_spans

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
    return starts or set(term.forms)


def _finds(folded: str, terms: list[Term]) -> list[tuple[int, int]]:
    """Where each term seems to stand, found by plain search, which is quick on a long page."""
    finds = []
    for number, term in enumerate(terms):
        for start in _starts(term):
            at, left = folded.find(start), _MOST_FINDS
            while at >= 0 and left:
                if not (at and folded[at - 1].isalnum()) or is_unspaced(start):
                    finds.append((at, number))
                left -= 1
                at = folded.find(start, at + len(start))
    return sorted(finds)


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


def _highlights(passage: str, terms: list[Term], language: str) -> list[tuple[int, int]]:
    forms = {form for term in terms for form in term.forms}
    stems = {stem for term in terms for stem in term.stems}
    spans = list(word_spans(passage))
    marked: list[tuple[int, int]] = []
    for (word, start, end), stem in zip(
        spans, stem_all([s[0] for s in spans], language), strict=True
    ):
        if word in forms or stem in stems:
            if marked and start <= marked[-1][1]:
                start = marked.pop()[0]
            marked.append((start, end))
    return marked


def _quoted(text: str, at: int) -> str:
    start = max(text.rfind(" ", 0, at), text.rfind("\n", 0, at)) + 1
    line = text[start : start + 4 * LENGTH].partition("\n")[0]
    whole = line.split()[: -1 if len(line) == 4 * LENGTH else None]
    return " ".join(whole[:_WORDS_IN_FRAGMENT])


def best_snippet(blocks: list[Block], title: str, terms: list[Term], language: str) -> Snippet:
    text = "\n".join([block.text for block in blocks if block.text != title])
    finds = _finds(lower_ascii(text), terms)
    if len({number for _, number in finds}) < len(terms) and not text.isascii():
        finds = _finds(fold_loosely(text), terms)
    worth, at = _best_window(finds)
    if not worth:
        opening = next((block.text for block in blocks if len(block.text) > _WORTH_SHOWING), "")
        at = max(0, text.find(opening))
    start, end = _cut(text, at)
    passage = " ".join(text[start:end].split())
    passage = "…" * (text[start - 1 : start] not in "\n") + passage + "…" * (end < len(text))
    return Snippet(
        passage, _highlights(passage, terms, language), _quoted(text, at) if worth else ""
    )


def passage_url(url: str, quoted: str) -> str:
    """The URL with a text fragment. A dash has a meaning there, so it is encoded too."""
    if not quoted:
        return url
    return f"{url}{'' if '#' in url else '#'}:~:text={quote(quoted, safe='').replace('-', '%2D')}"
