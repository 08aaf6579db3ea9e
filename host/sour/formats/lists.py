"""Reads lists of URLs, and OneTab's, whose groups are sessions."""

import re
import zlib
from collections.abc import Iterator
from itertools import groupby

from sour.formats.entries import Entry, Problem, Saved, Tabs
from sour.formats.source import NOT_UTF_8, Source, is_unicode
from sour_schema.messages import Tab

_LINE = re.compile(
    r"""(?:[-*•]\s+|\d+[.)]\s+)?["<]?(?P<url>(?:[a-z][\w+.-]*://|about:|www\.)[^\s"<>]+?)[">]?"""
    r"[,;]*(?:\s*(?P<bar>\|)\s+|\s+(?:[-|]\s*)?|$)(?P<title>.*)",
    re.IGNORECASE,
)
_NEXT_URL = re.compile(r"(?:[,;]\s*|\s+)(?=https?://\S+(?:$|[,;\s]+https?://))", re.IGNORECASE)


def _first_lines(source: Source) -> list[re.Match[str] | None]:
    lines = (line.strip() for line in source.start.splitlines())
    return [_LINE.match(line) for line in lines if line and not line.startswith("#")]


def is_list(source: Source) -> bool:
    """Mostly URLs, under at most a title."""
    lines = _first_lines(source)
    urls = sum(map(bool, lines))
    return urls > 0 and urls >= 0.6 * (len(lines) - (not lines[0]))


def _entries(source: Source) -> Iterator[Entry | None]:
    """None stands for an empty line."""
    has_begun = False
    for number, line in enumerate(source.lines(), 1):
        place, found = f"line {number}", _LINE.match(line or "")
        if line == "":
            yield None
        elif line and not is_unicode(line):
            yield Entry(place, Problem(NOT_UTF_8))
        elif line and found:
            has_begun = True
            # Several URLs may share a line, but a title may hold one too.
            parts = [line] if found["bar"] or "|" in line else _NEXT_URL.split(line)
            for part in filter(None, map(_LINE.match, parts)):
                url = re.sub(r"(?i)^(?=www\.)", "https://", part["url"])
                yield Entry(place, Saved(url, part["title"]))
        elif has_begun and not (line or "").startswith("#"):
            yield Entry(place, Problem("it is not a URL; give all of it, from https:// on"))


def read_list(source: Source) -> Iterator[Entry]:
    return filter(None, _entries(source))


def is_onetab(source: Source) -> bool:
    return is_list(source) and any(line and " | " in line[0] for line in _first_lines(source))


def read_onetab(source: Source) -> Iterator[Entry]:
    for _, group in groupby(_entries(source), key=bool):
        entries = list(filter(None, group))
        yield from (entry for entry in entries if not isinstance(entry.item, Saved))
        tabs = [Tab(item.url, item.title) for _, item in entries if isinstance(item, Saved)]
        if tabs:
            # The groups have no names, and a tab's title would outlive the forgetting of its page.
            mark = zlib.crc32(" ".join(tab.url for tab in tabs).encode()) >> 16
            yield Entry(entries[0].place, Tabs(f"OneTab {mark:04x}", tabs))
