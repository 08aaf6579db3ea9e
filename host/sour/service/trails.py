"""Finds trails and names them. None is stored, so a forgotten visit is in none."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from sour.conceptualize.trails import Place, Stop, Tree, stand_in_title, trees_of, waking_day
from sour.model.errors import SourError
from sour.query.dates import parse_time
from sour.service.handlers import question
from sour.service.library import Library
from sour.store import timeline
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour.thesaurus.keys import term_key
from sour_schema.trails import GetTrail, ListTrails, Trail, TrailStep

_NAMING_PAGES = 60
_REACH = 1_000
"""How many visits are read on each side of a place. Only an import puts more in one day."""


def _trees_around(db: Connections, stop: Stop) -> list[Tree]:
    start, end = map(stamp, waking_day(stop.at))
    earlier = timeline.before(db, stop.place, start, _REACH)
    return trees_of(earlier[::-1] + timeline.onward(db, stop.place, end, _REACH))


def _trees_before(db: Connections, place: Place, most_visits: float) -> Iterator[Tree]:
    while latest := timeline.before(db, place, "", 1):
        for tree in reversed(_trees_around(db, latest[0])):
            if tree.stops[0].place < place:
                place = tree.stops[0].place
                yield tree
                if (most_visits := most_visits - len(tree.stops)) <= 0:
                    return


def _subject(library: Library, tree: Tree) -> str:
    """The one or two topics that its pages share, and that the rest of the library has least."""
    concepts = library.classifier.concepts_if_ready()
    if not concepts:
        return ""
    topics = concepts.topics_of(list(tree.page_ids)[:_NAMING_PAGES])
    degrees: dict[str, list[float]] = defaultdict(list)
    for name, degree in itertools.chain(*topics.values()):
        degrees[name].append(degree)
    least = max(2, sum(map(bool, topics.values())) / 4)
    weights = {
        name: sum(found) / math.log(2 + concepts.pages_with(term_key(name)))
        for name, found in degrees.items()
        if len(found) >= least
    }
    best = sorted(weights, key=lambda name: (-weights[name], name))[:2]
    return ", ".join(name for name in best if weights[name] >= 0.8 * weights[best[0]])


def _name(library: Library, tree: Tree, steps: list[TrailStep]) -> str:
    """Its subject: in the person's own words if they searched, or else in its pages'."""
    if not tree.joined:
        return "Single pages"
    searched = next((stop.search_words for stop in tree.stops if stop.search_words), None)
    longest = max(steps, key=lambda step: (bool(step.title), step.seconds))
    return searched or _subject(library, tree) or longest.title or longest.url


def _trail(library: Library, tree: Tree) -> Trail:
    first, last = tree.stops[0], tree.stops[-1]
    seconds: dict[int, float] = defaultdict(float)
    for stop in tree.stops:
        seconds[stop.page_id] += stop.seconds
    time = datetime.fromisoformat
    steps = [
        TrailStep(
            s.url,
            s.title or stand_in_title(s.url),
            time(s.at),
            seconds[s.page_id],
            depth,
            s.url == last.url,
        )
        for s, depth in tree.walk()
    ]
    name = _name(library, tree, steps)
    return Trail(first.id, name, time(first.at), time(last.at), tree.joined, steps)


def _place(db: Connections, trail: int) -> Place:
    place = timeline.place_of(db, trail)
    if not place:
        raise SourError("not_found", f"There is no trail {trail}. It may have been forgotten.")
    return place


def trails_before(
    library: Library, request: ListTrails, most_visits: float = math.inf
) -> Iterator[Trail]:
    """Whatever the request's limit, they go on until they have held that many visits."""
    place = (stamp(parse_time(request.before)) if request.before else "9999", 0)
    if request.older_than is not None:
        place = _place(library.db, request.older_than)
    return (_trail(library, tree) for tree in _trees_before(library.db, place, most_visits))


def has_older(library: Library, trail: Trail) -> bool:
    return bool(timeline.before(library.db, _place(library.db, trail.id), "", 1))


@question
def list_trails(library: Library, request: ListTrails) -> list[Trail]:
    return list(itertools.islice(trails_before(library, request), request.limit))


@question
def get_trail(library: Library, request: GetTrail) -> Trail:
    (stop,) = timeline.onward(library.db, _place(library.db, request.trail), "9999", 1)
    trees = _trees_around(library.db, stop)
    return _trail(library, next(tree for tree in trees if stop in tree.stops))
