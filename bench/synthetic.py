"""Makes up years of reading from real pages.

Each page has about 800 words, in passages of a paragraph or so: two from one real page, and the
rest from the 30 real pages nearest to that one in meaning. So pages share subjects and some
passages, but none is a near-copy of another. Its footer has a passage of any real page, and five
made-up words, so that the vocabulary grows with the library as a true one does.

A page has a menu of 90 links and nine links in its text. Sites and link targets are as uneven as
Zipf's law has them. Pages are read in trails, 70,000 a year up to today, and one in five is read
again.
"""

import html
import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import numpy as np

from bench.manuals import content_words, with_typo
from bench.real import RealPage
from sour.model.kept import KeptPage, KeptVersion, KeptVisit
from sour.model.objects import Reference
from sour.model.text import Block, Text

ORIGINS = 3
"""How many of the real pages behind a page are remembered, the chief one first."""
_WORDS = 800
_OWN_PASSAGES = 2
_COINED = 5
_NEIGHBOURS = 30
_SMALL_HOST = 50
_SITES = 3_000
_MENU = 90
_LINKS = 9
_A_YEAR = 70_000
_TRAIL = 7


def _zipf(chance: random.Random, count: int) -> int:
    return int((count + 1) ** chance.random()) - 1


def _pools(real: list[RealPage]) -> list[list[int]]:
    """The pages of each large host, and those of all the small ones together."""
    sizes, pools = Counter(page.host for page in real), defaultdict(list)
    for number, page in enumerate(real):
        pools[page.host if sizes[page.host] >= _SMALL_HOST else ""].append(number)
    return sorted(pools.values(), key=len, reverse=True)


class Reader:
    def __init__(self, real: list[RealPage], count: int, seed: int = 0) -> None:
        self._count = count
        self._chance = random.Random(seed)
        self._real = real
        self._pools = _pools(real)
        self._words = [w for page in real for w in content_words(page.passages[0].blocks[-1].text)]
        vectors = np.array([page.vector for page in real])
        self._near = np.argsort(-vectors @ vectors.T)[:, 1 : _NEIGHBOURS + 1].tolist()
        self._sites = array("H", (_zipf(self._chance, _SITES) for _ in range(count)))
        self.origins = array("I")
        """`ORIGINS` places in the list of real pages, for each page made so far."""

    def url(self, number: int) -> str:
        return f"https://site{self._sites[number]}.example/articles/{number}"

    def _text(self, number: int) -> tuple[str, Text]:
        chance = self._chance
        chief = chance.choice(self._pools[self._sites[number] % len(self._pools)])
        own, near = self._real[chief], self._near[chief]
        others = chance.sample(near, len(near))
        self.origins.extend([chief, *others[: ORIGINS - 1]])
        passages = chance.sample(own.passages, min(_OWN_PASSAGES, len(own.passages)))
        words = sum(passage.words for passage in passages)
        while words < _WORDS and others:
            passages.append(chance.choice(self._real[others.pop(0)].passages))
            words += passages[-1].words
        blocks = [block for passage in passages for block in passage.blocks]
        subtitle = " ".join(passages[-1].blocks[-1].text.split()[:4])[:60]
        return f"{own.title}: {subtitle}", Text(blocks, self._footer(), own.metadata)

    def _footer(self) -> list[Block]:
        """A made-up word is the start of one real word and the end of another."""
        pick = self._chance.choice
        coined = (pick(self._words)[:4] + pick(self._words)[-4:] for _ in range(_COINED))
        return [*pick(pick(self._real).passages).blocks, Block("paragraph", " ".join(coined))]

    def _references(self, number: int, text: Text) -> list[Reference]:
        chance, url = self._chance, self.url(number)
        site = url.rpartition("/articles")[0]
        found = {f"{site}/section/{item}": None for item in range(_MENU)}
        for link in range(_LINKS):
            near = max(0, number - 1 - _zipf(chance, 200))
            other = self.url(near if link % 3 else _zipf(chance, self._count))
            target = other if link % 4 else f"{site}/unread/{chance.randrange(self._count)}"
            found[target] = (
                " ".join(chance.choice(text.main).text.split(None, 5)[2:5])[:60] or "here"
            )
        return [
            Reference("Member Of" if target.startswith(f"{site}/") else "Part Of", target, anchor)
            for target, anchor in found.items()
            if target != url
        ]

    def pages(self) -> Iterator[KeptPage]:
        chance, now = self._chance, datetime.now(UTC)
        step, trail = timedelta(days=365) / _A_YEAR, []
        for number in range(self._count):
            if not trail or chance.random() < 1 / _TRAIL:
                trail, at = [], now - step * (self._count - number + 10 * _TRAIL)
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


def query_for(version: KeptVersion, chance: random.Random) -> str | None:
    """One to four neighbouring content words, a fifth of the time with a typo."""
    runs = [words for block in version.text.main if len(words := content_words(block.text)) > 5]
    if not runs:
        return None
    words = chance.choice(runs)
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
    footer = "".join(f"<p>{html.escape(block.text)}</p>" for block in version.text.other)
    title = html.escape(version.title)
    return (
        f"<!doctype html><html lang=en><title>{title}</title><nav><ul>{menu}</ul></nav>"
        f"<main><h1>{title}</h1>{body}</main><footer>{footer}</footer>"
    )
