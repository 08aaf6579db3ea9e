"""Notices sites that make up addresses without end: calendars, filters and folders in a loop."""

import re
from collections import Counter
from urllib.parse import urlsplit

TRAP = "it looks like a link trap"
COPY = "it is a copy of other pages"

_LONGEST_URL = 2_000
_MOST_SEGMENTS = 20
_MOST_REPEATS = 3
_MOST_COPIES = 3
"""A folder and its index page are one text at two addresses, and both are kept."""
_MOST_COMBINATIONS = 200
"""Of two or more parameters on one path."""
_MOST_ECHOES = {True: 40, False: 250}
"""Pages that differ from the one that led to them only in numbers: with a query, and without."""
_COUNTERS = re.compile(
    r"\d+|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*",
    re.IGNORECASE,
)
_SAMPLE = 2_000


def _shape(url: str) -> str:
    return _COUNTERS.sub("0", url)


class Traps:
    def __init__(self) -> None:
        self._combinations: Counter[str] = Counter()
        self._copies: Counter[int] = Counter()
        self._echoes: Counter[str] = Counter()
        self._marks: dict[str, int] = {}

    def is_endless(self, url: str) -> bool:
        """Ask once of each new address."""
        parts = urlsplit(url)
        segments = [segment for segment in parts.path.split("/") if segment]
        repeats = max(Counter(segments).values(), default=0)
        if len(url) > _LONGEST_URL or len(segments) > _MOST_SEGMENTS or repeats > _MOST_REPEATS:
            return True
        if "&" in parts.query:
            self._combinations[parts.netloc + parts.path] += 1
            return self._combinations[parts.netloc + parts.path] > _MOST_COMBINATIONS
        return False

    def is_exhausted(self, url: str) -> bool:
        """Whether addresses like this one have stopped bringing anything new."""
        return self._echoes[_shape(url)] >= _MOST_ECHOES["?" in url]

    def is_copy(self, url: str, found_on: str, text: str) -> bool:
        """Take note of a page's text."""
        mark = self._marks[url] = hash((_shape(url), _shape(text[:_SAMPLE] + text[-_SAMPLE:])))
        self._echoes[_shape(url)] += self._marks.get(found_on) == mark
        self._copies[hash(text)] += bool(text.strip())
        return self._copies[hash(text)] > _MOST_COPIES
