"""Finds the steps of a book from where its links stand, when nothing says which is next.

A bar of navigation puts the next page in the same slot on every page. Such a slot leads
somewhere else from each page, and its target links back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from sour.model.navigation import SETTING, number_of
from sour.structure.graph import Graph, Step, Steps

Slot = tuple[int, int]
"""A link's number from the start of its page, or (below zero) from the end; and its setting."""
Pair = tuple[str, str]

_LEAST_PAGES = 3
_NEAR_BEST = 0.6
"""A slot counts if it makes this share of the steps that the best one makes."""
_LEAST_SHARE = 0.2
"""Of the pages, for the best slot. Below it, the pages have no bar in common."""
_STEADY_SHARE, _WARY_SHARE = 0.6, 0.9
"""Of the steps, that one slot must make: more if they are few, or the lists are shuffled."""
_FEW_STEPS = 40
_LINEAR_SHARE = 0.8
_DRIFT = 3
"""How far a longer trail of breadcrumbs, or a missing link, may move a slot."""


class Bars:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._ends = {
            url: 1
            + max(
                (
                    number_of(link.places[-1])
                    for link in [*links.values(), *graph.outward[url].values()]
                    if link.places
                ),
                default=0,
            )
            for url, links in graph.links.items()
        }
        answered: dict[Slot, set[str]] = defaultdict(set)
        for url, target in self._mutual():
            for slot in self._slots(url, target):
                answered[slot].add(target)
        best = max(map(len, answered.values()), default=0)
        is_bar = best >= max(_LEAST_PAGES, _LEAST_SHARE * graph.size)
        self._bar = {s for s, to in answered.items() if is_bar and len(to) >= _NEAR_BEST * best}
        self._near = {
            (at + by, kind) for at, kind in self._bar for by in range(-_DRIFT, _DRIFT + 1)
        }

    def _mutual(self) -> Iterator[Pair]:
        links = self._graph.links
        return ((url, target) for url in links for target in links[url] if url in links[target])

    def _slots(self, url: str, target: str) -> list[Slot]:
        link = self._graph.links[url].get(target) or self._graph.outward[url][target]
        starts = (0, self._ends[url])
        return [(number_of(at) - start, at & SETTING) for at in link.places for start in starts]

    def _in_bar(self, url: str, target: str) -> list[Slot]:
        return [slot for slot in self._slots(url, target) if slot in self._bar]

    def leading_out(self) -> list[Pair]:
        """The bars' links to pages outside the set."""
        pairs = ((url, target) for url, links in self._graph.outward.items() for target in links)
        return [pair for pair in pairs if self._in_bar(*pair)]

    def _weight(self, one: str, other: str) -> tuple[int, int] | None:
        there, back = len(self._in_bar(one, other)), len(self._in_bar(other, one))
        ways = ((one, other), (other, one))
        is_near = all(not self._near.isdisjoint(self._slots(*way)) for way in ways)
        return (min(there, back), there + back) if is_near and there + back else None

    def paths(self) -> list[list[str]]:
        """Pages joined by their surest links, two at most to a page. A path has no direction."""
        weights = {pair: self._weight(*pair) for pair in self._mutual() if pair[0] < pair[1]}
        by_weight: dict[tuple[int, int], list[Pair]] = defaultdict(list)
        for pair, weight in weights.items():
            if weight:
                by_weight[weight].append(pair)
        beside: dict[str, list[str]] = defaultdict(list)
        far_end: dict[str, str] = {}
        for weight in sorted(by_weight, reverse=True):
            pairs = [p for p in by_weight[weight] if all(len(beside[url]) < 2 for url in p)]
            claims = Counter(url for pair in pairs for url in pair)
            torn = {url for url, count in claims.items() if count + len(beside[url]) > 2}
            for one, other in pairs:
                ends = far_end.get(one, one), far_end.get(other, other)
                if ends[0] != other and torn.isdisjoint((one, other)):
                    beside[one].append(other)
                    beside[other].append(one)
                    far_end[ends[0]], far_end[ends[1]] = ends[1], ends[0]
        found = []
        for end in [
            url for url, others in beside.items() if len(others) == 1 and url < far_end[url]
        ]:
            path = [end, *beside[end]]
            while len(beside[path[-1]]) == 2:
                path.append(next(url for url in beside[path[-1]] if url != path[-2]))
            found.append(path)
        # Beside one path through nearly everything, a lone pair is chance.
        is_linear = max(map(len, found), default=0) > _LINEAR_SHARE * len(far_end)
        return [path for path in found if len(path) > 2 or not is_linear]

    def _leanings(self, path: list[str]) -> Counter[Slot]:
        """How often each slot leads along the path, less how often it leads against it."""
        leanings: Counter[Slot] = Counter()
        for one, other in pairwise(path):
            leanings.update(self._in_bar(one, other))
            leanings.subtract(self._in_bar(other, one))
        return leanings

    def steps(self, root: str | None, *, wary: bool) -> tuple[Steps, list[str]]:
        """The steps, and a page of each path whose direction nothing shows."""
        paths = self.paths()
        listed = Counter(
            pair for names in self._graph.contents.values() for pair in pairwise(names)
        )
        said = [_listed_direction(path, listed, root) for path in paths]
        forward: Counter[Slot] = Counter()
        for path, sign in zip(paths, said, strict=True):
            forward.update({slot: sign * count for slot, count in self._leanings(path).items()})
        steps: Steps = {}
        torn = []
        for path, sign in zip(paths, said, strict=True):
            lean = sum(count * forward[slot] for slot, count in self._leanings(path).items())
            evidence = ("position in the bar", *["order of the contents"] * bool(sign))
            if not (sign or lean):
                torn.append(path[0])
                continue
            for one, other in pairwise(path if (sign or lean) > 0 else path[::-1]):
                steps[one] = Step(other, evidence)
        ahead = Counter(s for url, step in steps.items() for s in self._in_bar(url, step.target))
        share = _WARY_SHARE if wary or len(steps) < _FEW_STEPS else _STEADY_SHARE
        if max(ahead.values(), default=0) < share * len(steps):
            return {}, []
        return steps, torn


def _listed_direction(path: list[str], listed: Counter[Pair], root: str | None) -> int:
    """1 if the path runs as the book's lists do, -1 if against them, and 0 if they disagree."""
    if root in (path[0], path[-1]):
        return 1 if root == path[0] else -1
    margins = [listed[one, other] - listed[other, one] for one, other in pairwise(path)]
    along, against = sum(m > 0 for m in margins), sum(m < 0 for m in margins)
    return (along > 3 * against) - (against > 3 * along)
