"""Lays out a book, or one part of it, as a tree and as a radial tree."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sour_schema.structure import BookPage, Structure

_ROW, _INDENT, _GUTTER = 24, 22, -44
_RADIUS = 190
_MOST_ROWS, _MOST_DOTS, _MOST_LABELS = 160, 320, 64
_MOST_CHILDREN = 600

Point = tuple[float, float]


class Dot(NamedTuple):
    page: BookPage
    x: float
    y: float
    below: int
    """How many pages under it are not drawn."""
    unread: int
    """Among it and those."""
    label: tuple[float, float, float] | None
    """Where its title stands, and at what angle in degrees."""


class Line(NamedTuple):
    type: str
    path: str
    ends: str
    evidence: str


class Drawing(NamedTuple):
    dots: list[Dot]
    lines: list[Line]


class _Part:
    """As many whole levels as there is room for. A page that is left out counts as its ancestor."""

    def __init__(self, book: Structure, top: str, room: int) -> None:
        start = book.order.index(top)
        self.depth = book.pages[start].depth
        later = range(start + 1, len(book.pages))
        end = next((at for at in later if book.pages[at].depth <= self.depth), len(book.pages))
        pages = book.pages[start:end]
        sizes, self.levels = Counter(page.depth - self.depth for page in pages), 1
        while sizes[self.levels + 1] and sum(sizes[n] for n in range(self.levels + 2)) <= room:
            self.levels += 1
        self.pages = [p for p in pages if p.depth - self.depth <= self.levels][:_MOST_CHILDREN]
        self.numbers = {page.url: number for number, page in enumerate(self.pages)}
        self.below: Counter[int] = Counter()
        self.unread: Counter[int] = Counter()
        for page in pages:
            if page.url not in self.numbers:
                self.numbers[page.url] = self.numbers[page.parent or top]
                self.below[self.numbers[page.url]] += 1
            self.unread[self.numbers[page.url]] += not page.read
        self._book = book

    def dot(self, number: int, at: Point, label: tuple[float, float, float] | None) -> Dot:
        x, y = round(at[0], 1), round(at[1], 1)
        return Dot(self.pages[number], x, y, self.below[number], self.unread[number], label)

    def lines(self, path: Callable[[str, int, int], str]) -> list[Line]:
        found = {
            ("section" if page.depth > 1 else "chapter", self.numbers[page.parent or ""], at): ""
            for at, page in enumerate(self.pages)
            if at
        }
        for edge in self._book.edges:
            one, other = self.numbers.get(edge.source), self.numbers.get(edge.target)
            if one is not None and other is not None and one != other:
                found[edge.type, one, other] = ", ".join(edge.evidence)
        return [Line(key[0], path(*key), "{1} {2}".format(*key), why) for key, why in found.items()]


def tree(book: Structure, top: str) -> Drawing:
    """Next and prev links run in a gutter, one on each side of it, clear of the titles."""
    part = _Part(book, top, _MOST_ROWS)
    at = [((page.depth - part.depth) * _INDENT, n * _ROW) for n, page in enumerate(part.pages)]

    def path(kind: str, one: int, other: int) -> str:
        (x1, y1), (x2, y2) = at[one], at[other]
        if kind in ("chapter", "section"):
            return f"M{x1} {y1 + 5}V{y2}H{x2 - 5}"
        side = -1 if kind == "next" else 1
        near, far = _GUTTER + 3 * side, _GUTTER + side * min(10 + 3 * abs(one - other), 40)
        y1, y2 = y1 - 2 * side, y2 + 2 * side
        return f"M{near} {y1}C{far} {y1 - 2 * side} {far} {y2 + 8 * side} {near} {y2}"

    return Drawing(
        [part.dot(n, (x, y), (x + 11, y, 0)) for n, (x, y) in enumerate(at)], part.lines(path)
    )


def _polar(radius: float, turn: float) -> Point:
    return radius * math.sin(turn * math.tau), -radius * math.cos(turn * math.tau)


def radial_tree(book: Structure, top: str) -> Drawing:
    """It reads clockwise from the top. Each page stands amid the leaves below it."""
    part = _Part(book, top, _MOST_DOTS)
    pages = part.pages
    levels = [page.depth - part.depth for page in pages]
    is_leaf = [later <= level for level, later in zip(levels, [*levels[1:], 0], strict=True)]
    leaves = sum(is_leaf) + 1
    spans, seen = [], 0
    for leaf in is_leaf:
        spans.append([seen, seen := seen + leaf])
    for number in range(len(pages) - 1, 0, -1):
        parent = spans[part.numbers[pages[number].parent or ""]]
        parent[1] = max(parent[1], spans[number][1])
    turns = [(first + last + 1) / 2 / leaves for first, last in spans]
    rim = max(_RADIUS, 2.2 * leaves)
    radii = [rim * level / part.levels for level in levels]
    at = [*map(_polar, radii, turns)]

    def path(kind: str, one: int, other: int) -> str:
        (x1, y1), (x2, y2) = at[one], at[other]
        if kind in ("chapter", "section"):
            return f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"
        # Each bows to its own left, so that a link and its reverse lie apart.
        length = math.hypot(x2 - x1, y2 - y1) or 1
        along, bow = ((x2 - x1) / length, (y2 - y1) / length), min(8 + length / 8, 28)
        x, y = (x1 + x2) / 2 + bow * along[1], (y1 + y2) / 2 - bow * along[0]
        short = 5 / math.hypot(x - x2, y - y2)
        x2, y2 = x2 + (x - x2) * short, y2 + (y - y2) * short
        return f"M{x1:.1f} {y1:.1f}Q{x:.1f} {y:.1f} {x2:.1f} {y2:.1f}"

    labelled = is_leaf if leaves <= _MOST_LABELS else [level == 1 for level in levels]
    dots, last = [], -1.0
    for number, turn in enumerate(turns):
        label = None
        if number and labelled[number] and (turn - last) * math.tau * rim >= 13:
            x, y = _polar((radii[number] if leaves <= _MOST_LABELS else rim) + 14, turn)
            label, last = (round(x, 1), round(y, 1), round(360 * turn - 90, 1)), turn
        elif levels[number] == 1 and leaves <= _MOST_LABELS and not is_leaf[number]:
            label = round(at[number][0] + 8, 1), round(at[number][1], 1), 0
        dots.append(part.dot(number, at[number], label))
    return Drawing(dots, part.lines(path))
