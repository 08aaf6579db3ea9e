"""The links between a set of pages, and which of them make up tables of contents."""

import re
from collections import Counter, deque
from collections.abc import Mapping
from typing import NamedTuple

from sour.model.navigation import IN_NAVIGATION, LISTED, number_of
from sour.model.objects import Reference

_INDEX = re.compile(r"/(?:index\.x?html?)?$")
_LISTINGS = ((LISTED | IN_NAVIGATION, LISTED), (IN_NAVIGATION, 0), (LISTED, LISTED), (0, 0))
"""Masks and values of a link's setting, from the most like an entry of a table of contents."""

Links = dict[str, dict[str, Reference]]


class Step(NamedTuple):
    """To the next page. With no evidence it only keeps the order, and labels no link."""

    target: str
    evidence: tuple[str, ...]


Steps = dict[str, Step]


def stem(url: str) -> str:
    """One name for a folder and its index page."""
    return _INDEX.sub("", url) if url.endswith(("/", "htm", "html")) else url


def _joined(first: Reference, second: Reference) -> Reference:
    places = tuple(sorted(first.places + second.places))
    return Reference(first.label, first.url, hints=first.hints | second.hints, places=places)


class Graph:
    def __init__(self, pages: Mapping[str, list[Reference]]) -> None:
        members = {
            url: [one for one in references if one.places or one.hints]
            for url, references in pages.items()
        }
        mentions = Counter(one.url for references in members.values() for one in references)
        self._names = {stem(url): url for url in sorted(pages, key=lambda u: (mentions[u], u))}
        names = {url: self.name(url) for url in mentions}
        self.links: Links = {url: {} for url in sorted(self._names.values())}
        self.outward: Links = {url: {} for url in self.links}
        """Links to pages of the same host that are not in the set."""
        for url, links in self.links.items():
            for one in members[url]:
                if (target := names[one.url]) is None:
                    self.outward[url][one.url] = one
                elif target != url:
                    links[target] = _joined(links[target], one) if target in links else one
        self.in_degree = Counter(target for links in self.links.values() for target in links)
        self.size = len(self.in_degree)
        """Pages that nothing links to, such as stubs left for old addresses, do not count."""
        self.has_lists, self.contents = self._contents()
        """For each page, the pages that it lists, each with its position in the list."""

    def name(self, url: str) -> str | None:
        return self._names.get(stem(url))

    def _listed(self, mask: int, value: int) -> dict[str, dict[str, int]]:
        found = {}
        for url, links in self.links.items():
            entries = []
            for target, link in links.items():
                for place in link.places:
                    if place & mask == value:
                        entries.append((number_of(place), target))
                        break
            found[url] = {target: at for at, (_, target) in enumerate(sorted(entries))}
        return found

    def _contents(self) -> tuple[bool, dict[str, dict[str, int]]]:
        """By the strictest kind of listing that names most pages, and whether that is by lists."""
        for mask, value in _LISTINGS:
            found = self._listed(mask, value)
            if 2 * len(set().union(*found.values())) > self.size:
                break
        return value == LISTED, found

    def discovered(self, root: str) -> dict[str, int]:
        """The pages that the root leads to, numbered as its lists name them, then its links."""
        rank, listed, linked = {root: 0}, deque([root]), deque([root])
        while listed or linked:
            for target in (
                self.contents[listed.popleft()] if listed else self.links[linked.popleft()]
            ):
                if target not in rank:
                    rank[target] = len(rank)
                    listed.append(target)
                    linked.append(target)
        return rank


def chains(pages: Mapping[str, object], steps: Steps) -> list[list[str]]:
    """Each page in one run of steps. A ring is cut before its first page in `pages`."""
    targets = {step.target for step in steps.values()}
    found: list[list[str]] = []
    seen: set[str] = set()
    for head in sorted(pages, key=targets.__contains__):
        chain, page = [], head
        while page not in seen:
            seen.add(page)
            chain.append(page)
            page = steps[page].target if page in steps else page
        if chain:
            found.append(chain)
    return found
