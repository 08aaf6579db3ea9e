"""Joins visits into the trees that they were."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from ada_url import URL

from sour.conceptualize.arrival import search_words

Place = tuple[str, int]
"""A visit's time and id, which put all visits in one order."""

_NIGHT_ENDS = timedelta(hours=4)
_LONGEST_BREAK = timedelta(hours=2)
"""A link from a tab that has lain open for longer begins a new train of thought."""


class Stop(NamedTuple):
    """A visit, with its page."""

    at: str
    id: int
    page_id: int
    origin: int | None
    how: str
    search_words: str | None
    seconds: float
    url: str
    title: str

    @property
    def place(self) -> Place:
        return self.at, self.id


@dataclass
class Tree:
    stops: list[Stop] = field(default_factory=list)
    """In the order of time."""
    led_to: dict[int | None, list[Stop]] = field(default_factory=dict)
    """By a page's id, the first visits to the pages reached from it. None has the roots."""
    page_ids: set[int] = field(default_factory=set)

    def add(self, stop: Stop, parent: int | None) -> None:
        self.stops.append(stop)
        if stop.page_id not in self.page_ids:
            self.page_ids.add(stop.page_id)
            self.led_to.setdefault(parent, []).append(stop)

    @property
    def joined(self) -> bool:
        return len(self.led_to) > 1

    def walk(self) -> Iterator[tuple[Stop, int]]:
        """Each page once, with its depth, and before the pages that it led to."""
        waiting = [(stop, 0) for stop in reversed(self.led_to[None])]
        while waiting:
            stop, depth = waiting.pop()
            yield stop, depth
            waiting += [(child, depth + 1) for child in self.led_to.get(stop.page_id, [])[::-1]]


def stand_in_title(url: str) -> str:
    """For a page without one. A search engine's results are kept by their address alone."""
    words = search_words(url) if "?" in url and URL.can_parse(url) else None
    return f"Search for “{words}”" if words else ""


def waking_day(at: str) -> tuple[datetime, datetime]:
    """From four in the morning to the next. No trail reaches outside it."""
    local = datetime.fromisoformat(at).astimezone().replace(tzinfo=None)
    start = (local - _NIGHT_ENDS).replace(hour=0, minute=0, second=0, microsecond=0) + _NIGHT_ENDS
    return start.astimezone(), (start + timedelta(days=1)).astimezone()


def _is_fresh(tree: Tree, stop: Stop) -> bool:
    last, this = map(datetime.fromisoformat, (tree.stops[-1].at, stop.at))
    return this - last <= _LONGEST_BREAK


def trees_of(stops: list[Stop]) -> list[Tree]:
    """Each visit is in one tree. Lone pages are gathered by the hour. The oldest comes first."""
    trees: list[Tree] = []
    by_visit: dict[int | None, tuple[Tree, int]] = {}
    by_page: dict[int, Tree] = {}
    for stop in stops:
        tree, parent = by_visit.get(stop.origin, (None, None))
        if stop.how in ("history", "reload"):  # Going back rejoins the branch that was left.
            tree = by_page.get(stop.page_id)
        if not tree or not _is_fresh(tree, stop):
            trees.append(tree := Tree())
            parent = None
        tree.add(stop, parent)
        by_visit[stop.id], by_page[stop.page_id] = (tree, stop.page_id), tree
    hours: dict[str, Tree] = {}
    for stop in sorted(stop for tree in trees if not tree.joined for stop in tree.stops):
        if (hour := stop.at[: len("2026-05-03T14")]) not in hours:
            hours[hour] = Tree()
        hours[hour].add(stop, None)
    joined = [tree for tree in trees if tree.joined]
    return sorted([*joined, *hours.values()], key=lambda tree: tree.stops[0].place)
