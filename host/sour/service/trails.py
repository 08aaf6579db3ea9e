"""Finds trails and names them. None is stored, so a forgotten visit is in none."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from sour.conceptualize.arrival import search_words
from sour.conceptualize.trails import Place, Stop, Tree, trees_of, waking_day
from sour.model.errors import SourError
from sour.query.dates import parse_time
from sour.service.handlers import question
from sour.service.library import Library
from sour.store import timeline
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour_schema.trails import GetTrail, ListTrails, Trail, TrailStep

_REACH = 1_000
"""How many visits are read on each side of a place. Only an import puts more in one day."""


def _trees_around(db: Connections, stop: Stop) -> list[Tree]:
    start, end = map(stamp, waking_day(stop.at))
    earlier = timeline.before(db, stop.place, start, _REACH)
    return trees_of(earlier[::-1] + timeline.onward(db, stop.place, end, _REACH))


def _trees_before(db: Connections, place: Place) -> Iterator[Tree]:
    while latest := timeline.before(db, place, "", 1):
        for tree in reversed(_trees_around(db, latest[0])):
            if tree.stops[0].place < place:
                place = tree.stops[0].place
                yield tree


def _title(stop: Stop) -> str:
    words = None if stop.title else search_words(stop.url)
    return f"Search for “{words}”" if words else stop.title


def _name(tree: Tree, steps: list[TrailStep]) -> str:
    """What was searched for, or else the page read longest."""
    if not tree.joined:
        return "Single pages"
    searched = next((stop.search_words for stop in tree.stops if stop.search_words), None)
    longest = max(steps, key=lambda step: (bool(step.title), step.seconds))
    return searched or longest.title or longest.url


def _trail(tree: Tree) -> Trail:
    first, last = tree.stops[0], tree.stops[-1]
    seconds: dict[int, float] = defaultdict(float)
    for stop in tree.stops:
        seconds[stop.page_id] += stop.seconds
    time = datetime.fromisoformat
    steps = [
        TrailStep(s.url, _title(s), time(s.at), seconds[s.page_id], depth, s.url == last.url)
        for s, depth in tree.walk()
    ]
    return Trail(first.id, _name(tree, steps), time(first.at), time(last.at), tree.joined, steps)


def _place(db: Connections, trail: int) -> Place:
    place = timeline.place_of(db, trail)
    if not place:
        raise SourError("not_found", f"There is no trail {trail}. It may have been forgotten.")
    return place


def trails_before(library: Library, request: ListTrails) -> Iterator[Trail]:
    """As many as are taken, whatever the request's limit."""
    place = (stamp(parse_time(request.before)) if request.before else "9999", 0)
    if request.older_than is not None:
        place = _place(library.db, request.older_than)
    return map(_trail, _trees_before(library.db, place))


@question
def list_trails(library: Library, request: ListTrails) -> list[Trail]:
    return list(itertools.islice(trails_before(library, request), request.limit))


@question
def get_trail(library: Library, request: GetTrail) -> Trail:
    (stop,) = timeline.onward(library.db, _place(library.db, request.trail), "9999", 1)
    return _trail(next(tree for tree in _trees_around(library.db, stop) if stop in tree.stops))
