"""Weighs the evidence on a set of pages, surest first, and labels their links."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sour.model.objects import Reference
from sour.structure.graph import Graph, Step, Steps, chains
from sour.structure.outline import Parent, outline
from sour.structure.positions import Bars
from sour.structure.stated import reversed_steps, stated
from sour.structure.traversal import traverse
from sour_schema.structure import Ambiguity, Edge, EdgeType

_AGREEMENT = 0.95
"""Of the stated steps, that inference must find too before it is believed on other pages."""
_TWO_NEXT = "It names more than one next page."
_NO_DIRECTION = "A run of pages ends here, and nothing shows which end comes first."
_NO_FIRST = "Nothing shows which of its parts comes first."


class Book(NamedTuple):
    parents: dict[str, Parent | None]
    """In reading order."""
    edges: list[Edge]
    ambiguous: list[Ambiguity]


def _inside(graph: Graph, steps: Steps) -> Steps:
    return {url: step for url, step in steps.items() if step.target in graph.links}


class Folder:
    """The pages of one folder, which may hold several books, or a part of one."""

    def __init__(self, pages: Mapping[str, list[Reference]], folder: str) -> None:
        graph = self._graph = Graph(pages)
        self._index = graph.name(folder)
        (steps, torn), (back, _), (ups, _) = (stated(graph, way) for way in ("next", "prev", "up"))
        self._ups, self._back = _inside(graph, ups), _inside(graph, back)
        self._ambiguous = [Ambiguity(url, _TWO_NEXT) for url in torn]
        self._outward = [
            (url, step.target)
            for way in (steps, back)
            for url, step in way.items()
            if step.target not in graph.links
        ]
        self._steps = _inside(graph, steps)
        marked = {*steps, *torn} | ({*back, *ups} if steps else set())
        if len(marked) < len(graph.links):
            self._infer(marked)
        self._bridge_gaps()
        self.size, self.has_steps = len(graph.links), bool(self._steps)
        self._last: Book | None = None
        self.beyond = {target for _, target in self._outward}
        """The pages outside the folder with which its books go on."""
        self.beyond |= {step.target for step in ups.values()} - graph.links.keys()

    def _bridge_gaps(self) -> None:
        """Two runs that end at one missing page follow each other, though no link joins them."""
        sides: dict[str, list[str]] = defaultdict(list)
        for url, missing in self._outward:
            sides[missing].append(url)
        reached = {step.target for step in self._steps.values()}
        for pair in (urls for urls in sides.values() if len(urls) == 2):
            ways = [
                (one, other)
                for one, other in (pair, pair[::-1])
                if one not in self._steps and other not in reached and one != other
            ]
            if len(ways) == 1:
                self._steps[ways[0][0]] = Step(ways[0][1], ())
                reached.add(ways[0][1])

    def _infer(self, marked: set[str]) -> None:
        """Find steps for the pages whose markup states none."""
        graph, bars = self._graph, Bars(self._graph)
        root = self._index or self._hub()
        walk = traverse(graph, root)
        first = root if self._index or walk.steps else None
        steps, ends = ({}, []) if walk.is_whole else bars.steps(first, wary=walk.is_shuffled)
        if 2 * len(steps) <= len(walk.steps) and (walk.steps or not ends):
            found, torn = walk.steps, [Ambiguity(url, _NO_FIRST) for url in walk.torn]
            self._ups = self._ups if marked else walk.ups | self._ups
        else:
            found, torn = steps, [Ambiguity(url, _NO_DIRECTION) for url in ends]
        if not marked and len(back := reversed_steps(graph, self._back)) > len(found):
            found, torn = back, []
        agreeing = sum(
            url in found and found[url].target == s.target for url, s in self._steps.items()
        )
        if agreeing < _AGREEMENT * len(self._steps):
            return
        taken = {step.target for step in self._steps.values()}
        self._steps |= {u: s for u, s in found.items() if u not in marked and s.target not in taken}
        self._ambiguous += [one for one in torn if one.url not in marked]
        if not marked:
            self._outward = [*{*self._outward, *bars.leading_out()}]

    def _hub(self) -> str:
        graph = self._graph
        return max(graph.links, key=lambda url: graph.in_degree[url] + len(graph.contents[url]))

    def _roots(self, page: str) -> list[str]:
        """Where its book may begin, the likeliest first."""
        graph = self._graph
        heads = {url: chain[0] for chain in chains(graph.links, self._steps) for url in chain}
        top, seen = heads[page], set()
        while top in self._ups and top not in seen:
            seen.add(top)
            top = heads[self._ups[top].target]
        likely = [self._index, *[top] * bool(seen), self._hub(), top]
        return list(dict.fromkeys(heads[url] for url in likely if url))

    def book(self, url: str) -> Book:
        """The one that a page of the folder is part of."""
        graph = self._graph
        page = graph.name(url) or url
        if (last := self._last) and page in last.parents:
            return last
        for root in (roots := self._roots(page)):
            parents = outline(graph, root, self._steps, self._ups)
            if page in parents:
                break
        else:
            parents, root = {page: None}, page
        edges = []
        for target, parent in parents.items():
            if parent and target in graph.links[parent.url]:
                kind: EdgeType = "chapter" if parent.url == root else "section"
                edges.append(Edge(parent.url, target, kind, [*parent.evidence]))
            if (step := self._steps.get(target)) and step.evidence:
                if step.target in graph.links[target]:
                    edges.append(Edge(target, step.target, "next", [*step.evidence]))
                if target in graph.links[step.target]:
                    back = self._back.get(step.target)
                    said = back.evidence if back and back.target == target else ("reverse of next",)
                    edges.append(Edge(step.target, target, "prev", [*said]))
        book = Book(parents, edges, [one for one in self._ambiguous if one.url in parents])
        if root == roots[0] == self._index:  # Then it is the answer for each of its pages.
            self._last = book
        return book
