"""Makes up years of reading from real pages.

Each page has about 800 words: a stretch of one real page, then others from its site. It has a menu
of 90 links and nine links in its text. Sites and link targets are as uneven as Zipf's law has
them. Pages are read in trails, 70,000 a year up to today, and one in five is read again.
"""

import gzip
import html
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bench.manuals import content_words, with_typo
from sour.conceptualize.reading import Content, read_content
from sour.conceptualize.urls import host_of
from sour.model.kept import KeptPage, KeptVersion, KeptVisit
from sour.model.objects import Reading, Reference
from sour.model.text import Block, Text

_WORDS = 800
_SITES = 3_000
_MENU = 90
_LINKS = 9
_A_YEAR = 70_000
_TRAIL = 7


def _zipf(chance: random.Random, count: int) -> int:
    return int((count + 1) ** chance.random()) - 1


class Reader:
    def __init__(self, sources: list[Path], count: int) -> None:
        self.count = count
        self._chance = random.Random(0)
        by_host = defaultdict(list)
        for path in sources:
            with gzip.open(path) as file:
                for record in map(json.loads, file):
                    reading = read_content(Content(record["url"], record["html"]))
                    if reading.title and len(reading.text.main) > 3:
                        by_host[host_of(record["url"])].append(reading)
        self._real = sorted(by_host.values(), key=len, reverse=True)
        self._sites = [_zipf(self._chance, _SITES) for _ in range(count)]
        self.originals: dict[str, Reading] = {}
        """The real page behind each title."""

    def url(self, number: int) -> str:
        return f"https://site{self._sites[number]}.example/articles/{number}"

    def _text(self, number: int) -> tuple[str, Text]:
        chance, site = self._chance, self._real[self._sites[number] % len(self._real)]
        original = source = chance.choice(site)
        title, blocks, words = f"{original.title} | {number}", [], 0
        while words < _WORDS and len(blocks) < 150:
            start = chance.randrange(len(source.text.main) // 2)
            for block in source.text.main[start : start + 30]:
                if words < _WORDS:
                    blocks.append(Block(block.kind, block.text[:3000], block.level))
                    words += blocks[-1].text.count(" ") + 1
            source = chance.choice(site if len(site) > 3 else chance.choice(self._real))
        self.originals[title] = original
        return title, Text(blocks, [], original.text.metadata)

    def _references(self, number: int, text: Text) -> list[Reference]:
        chance, url = self._chance, self.url(number)
        site = url.rpartition("/articles")[0]
        found = {f"{site}/section/{item}": None for item in range(_MENU)}
        for link in range(_LINKS):
            near = max(0, number - 1 - _zipf(chance, 200))
            other = self.url(near if link % 3 else _zipf(chance, self.count))
            target = other if link % 4 else f"{site}/unread/{chance.randrange(self.count)}"
            found[target] = " ".join(chance.choice(text.main).text.split()[2:5])[:60] or "here"
        return [
            Reference("Member Of" if target.startswith(f"{site}/") else "Part Of", target, anchor)
            for target, anchor in found.items()
            if target != url
        ]

    def pages(self) -> Iterator[KeptPage]:
        chance, now = self._chance, datetime.now(UTC)
        step, trail = timedelta(days=365) / _A_YEAR, []
        for number in range(self.count):
            if not trail or chance.random() < 1 / _TRAIL:
                trail, at = [], now - step * (self.count - number + 10 * _TRAIL)
            at += timedelta(seconds=chance.randrange(5, 200))
            origin = chance.choice(trail[-3:]) if trail else None
            seconds = round(chance.expovariate(1 / 60))
            visits = [
                KeptVisit(f"v{number}", at, "link" if origin else "typed", origin, None, seconds, 0)
            ]
            if chance.random() < 0.2:
                visits.append(
                    KeptVisit(f"w{number}", at + (now - at) * chance.random(), "bookmark")
                )
            trail.append(visits[0].id)
            title, text = self._text(number)
            version = KeptVersion(at, at, title, text, self._references(number, text), "en")
            yield KeptPage(self.url(number), at, visits, [version], media_type="text/html")

    def query(self) -> str:
        """One to four neighbouring content words, a fifth of the time with a typo."""
        chance, words = self._chance, []
        while len(words) < 6:
            page = chance.choice(self._real[_zipf(chance, _SITES) % len(self._real)])
            words = content_words(chance.choice(page.text.main).text)
        start = chance.randrange(len(words) - 4)
        text = " ".join(words[start : start + chance.randint(1, 4)])
        return with_typo(text, chance) if chance.random() < 0.2 else text


def markup(version: KeptVersion) -> str:
    def link(reference: Reference) -> str:
        return f'<a href="{reference.url}">{html.escape(reference.anchor or "Section")}</a>'

    tags = {"paragraph": "p", "item": "li", "code": "pre", "heading": "h2"}
    cited = [link(one) for one in version.references if one.anchor]
    menu = "".join(f"<li>{link(one)}" for one in version.references if not one.anchor)
    body = "".join(
        f"<{tags[block.kind]}>{html.escape(block.text)} "
        f"{cited.pop() if cited and block.kind == 'paragraph' else ''}</{tags[block.kind]}>"
        for block in version.text.main
    )
    title = html.escape(version.title)
    return (
        f"<!doctype html><html lang=en><title>{title}</title><nav><ul>{menu}</ul></nav>"
        f"<main><h1>{title}</h1>{body}</main>"
    )
