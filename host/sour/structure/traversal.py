"""Orders a book from its graph alone, after Punin and Krishnamoorthy's linear traversal.

The first of a page's children is the one to which no sibling's last section leads.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from sour.structure.graph import Graph, Step, Steps


class Traversal(NamedTuple):
    steps: Steps
    torn: list[str]
    """The pages whose children could stand in more than one order."""
    is_whole: bool
    """A link leads from each page to the one after it."""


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
        for page, by in claims.items():
            kin = {sure.get(other) for other in graph.links[page]}
            parents[page] = max(by, key=lambda one: (one in kin, one in graph.links[page]))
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


def _fits(family: _Family, order: list[str]) -> bool:
    is_joined = all(other in family.onward[one] for one, other in pairwise(order))
    return is_joined and (not family.leaving or order[-1] in family.leaving)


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


def traverse(graph: Graph, root: str) -> Traversal:
    families = _families(graph, _parents(graph, root))
    fitting = {page for page, family in families.items() if _fits(family, family.children)}
    walks = {page: _walks(family) for page, family in families.items()}
    # One list that the links contradict shows that this book's lists are in no order.
    lists_are_ordered = not any(walks[page] for page in families.keys() - fitting)
    order: list[str] = []
    torn, unsure, waiting = [], set(), [root]
    while waiting:
        order.append(page := waiting.pop())
        if family := families.get(page):
            children = family.children
            if len(walks[page]) == 1:
                children = walks[page][0]
            elif not lists_are_ordered and len(children) > 1:
                torn.append(page)
                unsure.update(children)
            waiting += reversed(children)
    evidence = ("links between the pages", *["order of the contents"] * lists_are_ordered)
    linked = [(one, other) for one, other in pairwise(order) if other in graph.links[one]]
    sideways = sum(one not in families for one, _ in linked)
    if 2 * sideways < len(order) - len(families) - 1 or not sideways:
        return Traversal({}, [], False)
    steps = {one: Step(other, evidence) for one, other in linked if unsure.isdisjoint((one, other))}
    return Traversal(
        steps, torn, len(steps) == len(order) - 1 and 2 * len(order) > len(graph.links)
    )
