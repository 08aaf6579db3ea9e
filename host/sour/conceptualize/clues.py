"""Sorts a page's words by where they stand, and weighs the lexicon's spellings among them."""

import math
import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from sour.conceptualize.urls import host_of
from sour.model.text import Text, joined
from sour.thesaurus.keys import plain_words
from sour.thesaurus.matching import Entry, Matcher

_READ_CHARS = 7_000
"""A page has shown its subject by then."""
_OPENING_CHARS = 350
_MOST_HEADINGS = 40
_TITLE_PARTS = re.compile(r"\s+[|\-–—·•»«/~<]+\s+|\s*(?:\||::(?=\s)|_(?=[^\x00-\x7f]))\s*")
_FILE_WORDS = re.compile(r"\b(?:s?html?|php|aspx?|pdf|xml|json|www|https?)\b")
_NUMBERING = re.compile(r"^(?:(?:Chapter|Part|Section|Appendix) )?(?:[A-Z]\.)?[\d.]+[.:)]?\s+")

PLACES = {
    "title": 2.4, "site's title": 0.6, "keywords": 0.8, "address": 0.5, "headings": 0.9,
    "opening": 0.9, "text": 1.0,
}  # fmt: skip
"""What one mention counts for in each place. Further ones add by their logarithm."""


class Specimen(NamedTuple):
    """A page, as the classifier sees it."""

    url: str
    title: str
    text: Text
    language: str
    links: int
    """In its main content."""


def _split_title(page: Specimen) -> tuple[str, str]:
    """The page's own part of its title, and the part that names its site."""
    parts = [part for part in _TITLE_PARTS.split(page.title) if part]
    if len(parts) < 2:
        return page.title, ""
    site = "".join(plain_words(f"{host_of(page.url)} {page.text.metadata.publisher}"))
    headings = [block.text for block in page.text.headings[:3]]

    def worth(part: str) -> tuple[bool, bool, int]:
        is_heading = any(heading.startswith(part) for heading in headings)
        early = 3 if part is parts[0] else 1
        return "".join(plain_words(part)) not in site, is_heading, early * len(part)

    own = max(parts, key=worth)
    return own, " . ".join(part for part in parts if part is not own)


@cache
def _as_written(label: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(label)}(?![^\W_])(?<![^\W_]{re.escape(label)})")


def weight(counts: dict[str, int]) -> float:
    return sum(PLACES[place] * math.log2(1 + count) for place, count in counts.items())


def evidence(counts: dict[str, int]) -> list[str]:
    def where(place: str, count: int) -> str:
        often = f"{count} times " * (count > 1 and place in ("text", "headings"))
        return f"{often}in the {place}"

    return [where(place, counts[place]) for place in PLACES if counts.get(place)]


class Clues:
    def __init__(self, page: Specimen, matcher: Matcher) -> None:
        self.page = page
        title, site_title = _split_title(page)
        self.title = _NUMBERING.sub("", title)
        self.blocks, room = [], _READ_CHARS
        for block in page.text.main or page.text.other:
            if room <= 0:
                break
            if not (title in block.text and len(block.text) < 1.5 * len(title)):
                self.blocks.append(block)
                room -= len(block.text)
        said, body = page.text.metadata, joined(self.blocks)[:_READ_CHARS]
        opening = joined([block for block in self.blocks[:20] if block.kind != "heading"])
        self.written = {
            "title": self.title,
            "site's title": site_title,
            "keywords": " . ".join([said.section, *said.keywords]).strip(" ."),
            "address": _FILE_WORDS.sub(" ", unquote("/".join(page.url.split("/")[3:]))),
            "headings": joined(page.text.headings[:_MOST_HEADINGS]),
            "opening": said.description[:_OPENING_CHARS] + "\n" + opening[:_OPENING_CHARS],
            "text": body,
        }
        self.words = {place: plain_words(text) for place, text in self.written.items() if text}
        self.counts: dict[Entry, dict[str, int]] = defaultdict(dict)
        """How often each spelling stands in each place."""
        for place, plain in self.words.items():
            for entry, count in self._heeded(place, matcher.count(plain)).items():
                self.counts[entry][place] = count if place in ("text", "headings") else 1
        self.weights = {entry: weight(counts) for entry, counts in self.counts.items()}

    def _heeded(self, place: str, found: Counter[Entry]) -> dict[Entry, int]:
        """An apple is not Apple."""
        is_english = self.page.language in ("", "en")
        heeded = {}
        for entry, count in found.items():
            concept = entry.names
            if concept and entry.text in concept.exact:
                count = len(_as_written(entry.text).findall(self.written[place]))
            if count and (is_english or not entry.is_english):
                heeded[entry] = count
        return heeded
