"""Orders pages into a tree of groups, each of which generalises those below it.

A page is filed under one term, and so under each broader term of that one. The tree is made from
the count for each term, so no two pages are ever compared.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

MOST_GROUPS = 300
_PAGES_BY_ROOT = 0.09
"""Times the square root of all pages, the least that make a group: 4 of 2,000, 28 of 100,000."""


@dataclass
class Group:
    key: str
    is_wanted: bool = False
    """The person made it, so it shows however few its pages."""
    pages: int = 0
    below: "dict[str, Group]" = field(default_factory=dict)

    def ranked(self) -> "list[Group]":
        return sorted(self.below.values(), key=lambda group: (-group.pages, group.key))

    def descendants(self) -> "list[Group]":
        return [one for group in self.ranked() for one in (group, *group.descendants())]


def grow(filed: Iterable[tuple[list[str], int]], wanted: set[str]) -> Group:
    """`filed` has lineages, from the narrowest term up, each with its number of pages."""
    root = Group("")
    for lineage, pages in filed:
        group = root
        root.pages += pages
        for at in reversed(range(len(lineage))):
            group = group.below.setdefault(lineage[at], Group(lineage[at]))
            group.pages += pages
            group.is_wanted |= not wanted.isdisjoint(lineage[: at + 1])
    return root


def _past_chains(group: Group) -> Group:
    """A group with the very pages of one below it adds a step and says nothing."""
    while not group.is_wanted and group.below and (first := group.ranked()[0]).pages == group.pages:
        group = first
    return group


def prune(root: Group, fields: set[str]) -> Group:
    """Keep the largest groups. A smaller one's pages stay in the group above it."""
    least = max(2, round(_PAGES_BY_ROOT * math.sqrt(root.pages)))
    # A group comes before those below it, and the sort is stable, so none loses its parent.
    groups = [g for g in root.descendants() if g.pages >= least or g.is_wanted or g.key in fields]
    groups.sort(key=lambda group: (not group.is_wanted, -group.pages))
    kept = set(map(id, groups[:MOST_GROUPS]))
    for group in (root, *groups):
        group.below = {key: one for key, one in group.below.items() if id(one) in kept}
    for group in groups:
        group.below = {one.key: one for one in map(_past_chains, group.below.values())}
    return root
