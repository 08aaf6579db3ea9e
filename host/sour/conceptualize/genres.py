"""Tells what kind of page it is, and so what it is for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sour.conceptualize.clues import Clues
from sour.conceptualize.signs import ADDRESSES, HEADINGS, PURPOSES, TITLES, TYPES, WORDING
from sour.model.text import joined
from sour.words.split import words

Sign = tuple[str, float, str]
"""A genre, how much speaks for it, and what."""

_PATH_WORD = re.compile(r"[a-z]+")
_DATED_PATH = re.compile(r"/20\d\d[/-]?[01]?\d[/-]")
_TROUBLE = re.compile(
    r"\b(?:troubleshoot\w*|fix(?:ing)?|error|fails?|failed|not working|cannot|can['’]t|won['’]t"
    r"|doesn['’]t|crash(?:es)?|problems?)\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r'[“"][^“”"\n]*[”"]')
_ESSAY_CHARS = 6_500
_PROSE_CHARS = 120
_ENOUGH_WORDS = 150
"""A shorter text's style is judged as if it were this long, so that one word cannot decide."""


def _declared(clues: Clues) -> Iterator[Sign]:
    best: dict[str, Sign] = {}
    for name in clues.page.text.metadata.types:
        for genre, worth in TYPES.get(name, {}).items():
            sign = genre, worth, f"the page declares itself {name.removeprefix('og:')}"
            best[genre] = max(sign, best.get(genre, sign))
    yield from best.values()


def _addressed(clues: Clues) -> Iterator[Sign]:
    url = clues.page.url.lower().partition("?")[0]
    host, *folders = url.partition("//")[2].rstrip("/").split("/")
    if host and folders in ([], ["index.html"]) and "?" not in clues.page.url:
        yield "listing", 3.5, "it is a site's front page"
    if _DATED_PATH.search(url):
        yield from ((genre, 0.7, "its address has a date") for genre in ("news", "essay"))
    # A long last part is the title again, whose words say nothing of the kind.
    parts = [host, *(part for part in folders if part.count("-") < 3)]
    found = {*_PATH_WORD.findall(" ".join([*parts, clues.page.text.metadata.section.lower()]))}
    for genre, names, worth in ADDRESSES:
        if shared := found & names:
            yield genre, worth, f"its address or section has “{min(shared)}”"


def _titled(clues: Clues) -> Iterator[Sign]:
    for genre, worth, pattern in TITLES:
        # A site may be called a review, but only a manual calls itself documentation.
        if match := pattern.search(clues.title if genre == "review" else clues.page.title):
            yield genre, worth, f"its title has “{match[0].strip()}”"
    headings = {block.text.lower().strip(" :¶#") for block in clues.page.text.headings[:60]}
    for genre, (names, worth) in HEADINGS.items():
        if shared := sorted(headings & names)[:2]:
            yield genre, worth * len(shared), f"it has the heading “{shared[0]}”"


def _worded(clues: Clues) -> Iterator[Sign]:
    prose = joined([block for block in clues.blocks if block.kind != "code"])[: 2 * _ESSAY_CHARS]
    found = words(_QUOTATION.sub(" ", prose))
    counts, size = Counter(found), max(len(found), _ENOUGH_WORDS)
    for sign in WORDING:
        share = sum(counts[word] for word in sign.words & counts.keys()) / size
        if (part := (share - sign.least) / (sign.full - sign.least)) > 0:
            yield sign.genre, sign.worth * min(part, 1), sign.shows


def _shaped(clues: Clues) -> Iterator[Sign]:
    blocks = clues.page.text.main
    chars = sum(len(block.text) for block in blocks)
    if not chars:
        return
    code = sum(len(block.text) for block in blocks if block.kind == "code") / chars
    prose = sum(len(b.text) for b in blocks if b.kind != "code" and len(b.text) > _PROSE_CHARS)
    if code > 0.9:
        yield "source code", 3.0, "it is nearly all code"
    if code:
        yield from ((genre, 0.7, "it has code samples") for genre in ("reference", "guide"))
    said = clues.page.text.metadata
    if not (said.published or any(name in TYPES for name in said.types)):
        yield "reference", 1.2, "it has no date and is no article"
    if prose > 0.6 * chars and prose > _PROSE_CHARS * 5:
        is_long = prose > _ESSAY_CHARS
        yield "essay", 0.5 + 0.7 * is_long, "it is long prose" if is_long else "it is prose"
        yield "news", 0.9 * bool(said.published or said.types) * (not is_long), "it is short prose"
    if clues.page.links > 10 and prose < 0.3 * chars and clues.page.links > 0.4 * len(blocks):
        yield "listing", 3.5, "it is mostly links"


def genre_scores(clues: Clues) -> tuple[dict[str, float], dict[str, list[str]]]:
    """Each genre's score, and its signs with the strongest first."""
    scores: dict[str, float] = defaultdict(float)
    reasons: dict[str, list[str]] = defaultdict(list)
    finders = (_declared, _addressed, _titled, _worded, _shaped)
    for genre, worth, why in sorted(
        (sign for find in finders for sign in find(clues)), key=lambda sign: -sign[1]
    ):
        scores[genre] += worth
        reasons[genre] += [why] * (worth >= 0.5)
    return scores, reasons


def purpose_of(genre: str, title: str) -> tuple[str, str] | None:
    """What a page of this genre is read for, and why that is thought."""
    if genre in ("guide", "discussion", "reference") and (match := _TROUBLE.search(title)):
        return "troubleshooting", f"its title has “{match[0]}”"
    return (PURPOSES[genre], f"its genre is {genre}") if genre in PURPOSES else None
