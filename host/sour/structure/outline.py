"""Hangs a book's runs of steps in one tree, whose preorder is the reading order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sour.model.navigation import IN_NAVIGATION
from sour.model.objects import Reference
from sour.structure.graph import Graph, Steps, chains

_MOST_DEPTH = 12
_MENU_SIZE = 5


class Parent(NamedTuple):
    url: str
    evidence: tuple[str, ...]


def _in_navigation(link: Reference) -> int:
    return sum(bool(place & IN_NAVIGATION) for place in link.places)


def _lower_quartile(counts: Iterable[int]) -> int:
    ordered = sorted(counts)
    return ordered[len(ordered) // 4] if ordered else 0


class _Outliner:
    def __init__(self, graph: Graph, root: str, steps: Steps, ups: Steps) -> None:
        self._graph, self._root, self._steps, self._ups = graph, root, steps, ups
        taken = [link for url in steps if (link := graph.links[url].get(steps[url].target))]
        self._usual = _lower_quartile(len(link.places) for link in taken)
        """How often a page links to its neighbour for no reason but that."""
        self._usual_in_bars = _lower_quartile(map(_in_navigation, taken))
        self._listers: dict[str, list[str]] = defaultdict(list)
        for url, listed in graph.contents.items():
            for target in listed:
                self._listers[target].append(url)
        climbing = sum(
            any(one != root and self._leads_up(page, one) for one in listers)
            for page, listers in self._listers.items()
        )
        self._has_way_up = 4 * climbing > graph.size

    def _follows(self, one: str, other: str) -> bool:
        return one in self._steps and self._steps[one].target == other

    def _links(self, page: str, target: str) -> bool:
        """Other than as its neighbour."""
        link = self._graph.links[page].get(target)
        is_step = self._follows(page, target) or self._follows(target, page)
        return bool(link and (not is_step or len(link.places) > self._usual))

    def _leads_up(self, page: str, parent: str) -> bool:
        """In a book whose bars can be told from its text, a link in the text does not."""
        link = self._graph.links[page].get(parent)
        if not link or not self._usual_in_bars:
            return self._links(page, parent)
        return _in_navigation(link) > self._usual_in_bars * self._follows(parent, page)

    def _lists(self, parent: str, page: str) -> bool:
        theirs, its = self._graph.contents[parent], self._graph.contents[page]
        if page not in theirs or not self._links(parent, page):
            return False
        is_shared_menu = parent in its and len(its) >= _MENU_SIZE and len(its) == len(theirs)
        return not is_shared_menu

    def _opens_with_next(self, page: str) -> bool:
        return self._follows(page, next(iter(self._graph.contents[page]), ""))

    def above(self, chain: list[str], rank: dict[str, int]) -> Parent | None:
        """The page, met before them all, that lists most of a run and that least else links to."""
        graph, head, first = self._graph, chain[0], min(rank[page] for page in chain)
        if (up := self._ups.get(head)) and up.target in rank and up.target not in chain:
            return Parent(*up)
        counts: dict[str, int] = defaultdict(int)
        for page in chain:
            for lister in self._listers[page]:
                if rank.get(lister, first) < first:
                    counts[lister] += 1
        if not counts:
            return Parent(self._root, ("linked from the root",)) if len(chain) > 1 else None
        best = max(
            counts,
            key=lambda p: (
                p in graph.links[head],
                2 * counts[p] > len(chain),
                -graph.in_degree[p],
                rank[p],
            ),
        )
        if best in graph.links[head]:
            return Parent(best, ("listed in the contents", "link back"))
        is_stray = len(chain) == 1 and self._steps and best == self._root
        return None if is_stray else Parent(best, ("listed in the contents",))

    def among(self, open_pages: list[str], page: str) -> Parent:
        """Of the pages that are open at this point of a run, the one that it belongs to."""
        if (up := self._ups.get(page)) and up.target in open_pages:
            return Parent(*up)
        top = open_pages[0]
        if top != self._root and self._lists(top, page) and self._links(page, top):
            return Parent(top, ("listed in the contents", "link back"))
        for one in open_pages[:_MOST_DEPTH][::-1]:
            if not self._has_way_up:
                if self._lists(one, page) and self._opens_with_next(one):
                    return Parent(one, ("listed in the contents",))
            elif self._leads_up(page, one) and (
                self._lists(one, page) or (one == self._root and self._links(one, page))
            ):
                return Parent(one, ("listed in the contents", "link back"))
        return Parent(top, ("reading order",))


def outline(graph: Graph, root: str, steps: Steps, ups: Steps) -> dict[str, Parent | None]:
    """The pages of the book in reading order, each with its parent. The root has none."""
    outliner, rank = _Outliner(graph, root, steps, ups), graph.discovered(root)
    for page in list(rank):
        while page in steps and (page := steps[page].target) not in rank:
            rank[page] = len(rank)
    children: dict[str, list[tuple[str, Parent]]] = defaultdict(list)
    hung: dict[str, list[list[tuple[str, Parent]]]] = defaultdict(list)
    for chain in chains(rank, {url: step for url, step in steps.items() if url in rank}):
        top = None if chain[0] == root else outliner.above(chain, rank)
        if not top and chain[0] != root:
            continue
        open_pages, run = ([top.url, chain[0]], [(chain[0], top)]) if top else ([root], [])
        for page in chain[1:]:
            parent = outliner.among(open_pages, page)
            open_pages[open_pages.index(parent.url) + 1 :] = [page]
            (run if parent.url == open_pages[0] else children[parent.url]).append((page, parent))
        (hung[top.url].append if top else children[root].extend)(run)
    for url, runs in hung.items():
        at = graph.contents[url]
        # What the root lists beside its runs is an index or a colophon, and comes last.
        strays = {run[0][0] for run in runs if url == root and steps and run[0][0] not in steps}
        for run in sorted(runs, key=lambda run: (run[0][0] in strays, at.get(run[0][0], len(at)))):
            children[url] += run
    found: dict[str, Parent | None] = {}
    waiting: list[tuple[str, Parent | None]] = [(root, None)]
    while waiting:
        page, found[page] = waiting.pop()
        waiting += reversed(children[page])
    return found
