"""Orders a book from its graph alone, by one walk of its tree.

The first of a page's children is the one to which no sibling's last section leads.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from sour.structure.graph import Graph, Step, Steps


class Traversal(NamedTuple):
    steps: Steps
    ups: Steps
    torn: list[str]
    """The pages whose children could stand in more than one order."""
    is_whole: bool
    """A link leads from each page to the one after it."""
    is_shuffled: bool = False
    """The links give an order for most pages, and it is not that of the lists."""


def _parents(graph: Graph, root: str) -> dict[str, str]:
    """Level by level. A chapter also links to the section before it, but not to its siblings."""
    parents, level = {root: root}, [root]
    while level:
        claims: dict[str, list[str]] = defaultdict(list)
        for page in level:
            for target in graph.contents[page] or (graph.links[page] if page == root else ()):
                if target not in parents:
                    claims[target].append(page)
        sure = {page: by[0] for page, by in claims.items() if len(by) == 1}
        settled = set(sure.values())
        for page, by in claims.items():
            kin = {sure.get(other) for other in graph.links[page]}
            links = graph.links[page]
            parents[page] = max(by, key=lambda one: (one in links, one in kin, one not in settled))
        level = list(claims)
    del parents[root]
    return parents


class _Family(NamedTuple):
    children: list[str]
    """In the order of the document."""
    onward: dict[str, set[str]]
    """The siblings to which each child, or a page below it, leads."""
    leaving: set[str]
    """The children from which, or from below which, a link leads to a page's uncle."""


def _families(graph: Graph, parents: dict[str, str]) -> dict[str, _Family]:
    families: dict[str, _Family] = defaultdict(lambda: _Family([], defaultdict(set), set()))
    for page, parent in parents.items():
        families[parent].children.append(page)
    for parent, family in families.items():
        at = graph.contents[parent]
        family.children.sort(key=lambda page: at.get(page, len(at)))
    for page in parents.keys() - families.keys():
        line, above = [page], {parents[page]: 0}
        while parents[line[-1]] in parents and len(line) < 8:
            line.append(parents[line[-1]])
            above[parents[line[-1]]] = len(line) - 1
        for target in graph.links[page]:
            height = above.get(parents.get(target, ""))
            if height is not None and target != line[height]:
                families[parents[target]].onward[line[height]].add(target)
                for below in line[:height]:
                    families[parents[below]].leaving.add(below)
    return dict(families)


def _is_joined(family: _Family, order: list[str]) -> bool:
    return all(other in family.onward[one] for one, other in pairwise(order))


def _fits(family: _Family, order: list[str]) -> bool:
    return _is_joined(family, order) and (not family.leaving or order[-1] in family.leaving)


def _walks(family: _Family) -> list[list[str]]:
    """The orders that the links allow: from a child with few ways in, by the one way on."""
    counts = dict.fromkeys(family.children, 0)
    for targets in family.onward.values():
        for target in targets:
            counts[target] += 1
    firsts = [page for page, count in counts.items() if count == 0] or [
        page for page in counts if len(family.onward[page]) <= 1
    ]
    found = []
    for first in firsts[:8]:
        order, seen = [first], {first}
        while len(ways := family.onward[order[-1]] - seen) == 1:
            order += ways
            seen |= ways
        if len(order) == len(counts) and _fits(family, order):
            found.append(order)
    return found


def _lists_are_ordered(families: list[_Family]) -> bool:
    """Of families whose links allow an order. A cross-reference may make one look reversed."""
    if not all(_is_joined(family, family.children) for family in families):
        return False
    fits = [_fits(family, family.children) for family in families if len(family.children) > 1]
    return 2 * fits.count(False) <= fits.count(True)


def _moves(graph: Graph, order: list[str], parents: dict[str, str]) -> list[tuple[str, str]]:
    """Each page with the one after it; or with its sibling, in a book that steps over parts."""
    last: dict[str, str] = {}
    through, beside = [*pairwise(order)], []
    for page in order[1:]:
        if parents[page] in last:
            beside.append((last[parents[page]], page))
        last[parents[page]] = page

    def count(pairs: set[tuple[str, str]]) -> int:
        return sum(b in graph.links[a] and a in graph.links[b] for a, b in pairs)

    climbs = {(one, other) for one, other in through if parents[other] != one} - {*beside}
    return through[:1] + beside if count({*beside} - {*through}) > count(climbs) else through


def traverse(graph: Graph, root: str) -> Traversal:
    parents = _parents(graph, root)
    families = _families(graph, parents)
    walks = {page: _walks(family) for page, family in families.items()}
    by_lists = _lists_are_ordered([families[page] for page in families if walks[page]])
    order: list[str] = []
    torn, unsure, waiting = [], set(), [root]
    while waiting:
        order.append(page := waiting.pop())
        children = families[page].children if page in families else []
        if not by_lists and len(children) > 1:
            children = next(iter(walks[page]), children)
            if len(walks[page]) != 1:
                torn.append(page)
                unsure.update(children)
        waiting += reversed(children)
    evidence = ("links between the pages", *["order of the contents"] * by_lists)
    wanted = _moves(graph, order, parents)
    linked = [(one, other) for one, other in wanted if other in graph.links[one]]
    sideways = [(one, other) for one, other in wanted if parents[other] != one]
    if 2 * (taken := len({*sideways} & {*linked})) <= len(sideways):
        return Traversal({}, {}, [root] * (8 * taken > len(sideways)), False)
    steps = {one: Step(other, evidence) for one, other in linked if unsure.isdisjoint((one, other))}
    is_whole = len(steps) == len(wanted) and 2 * len(order) > graph.size
    ups = {page: Step(parent, evidence) for page, parent in parents.items()}
    if by_lists:  # A table of contents may go down several levels, and then tells parents better.
        return Traversal(steps, {} if graph.has_lists else ups, torn, is_whole)
    is_shuffled = 3 * len(steps) > graph.size
    if any(unsure.isdisjoint(move) for move in {*wanted} - {*linked}):
        return Traversal({}, {}, [root], False, is_shuffled)  # The tree itself must be wrong.
    steps = {one: Step(other, ()) for one, other in wanted} | steps
    return Traversal(steps, ups, torn, is_whole, is_shuffled)
