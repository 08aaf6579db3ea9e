"""How a page is tied to others by links and by trails."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sour.store import links
from sour.store.connections import Connections
from sour.store.pages import Page

_MOST_SHARED_TARGETS = 30


@dataclass
class Ties:
    cites: set[int] = field(default_factory=set)
    cited_by: set[int] = field(default_factory=set)
    cocited: dict[int, float] = field(default_factory=dict)
    """Linked from the same pages. A page with few links counts for more than an index."""
    coupled: dict[int, float] = field(default_factory=dict)
    """Linking to the same pages. A target that few link to counts for more than a home page."""
    read_together: dict[int, str] = field(default_factory=dict)

    def strongest(self, limit: int) -> set[int]:
        """At most `limit` pages of each kind of tie."""
        found = {*list(self.cites)[:limit], *list(self.cited_by)[:limit]}
        found.update(list(self.read_together)[:limit])
        for weights in (self.cocited, self.coupled):
            found.update(page for page, _ in Counter(weights).most_common(limit // 2))
        return found

    def strengths(
        self, db: Connections, page: Page, among: list[int]
    ) -> tuple[dict[int, float], dict[int, float]]:
        """Of the links from the page and to it.

        A link says more the fewer its source has, and the fewer its target gets.
        """
        targets, sources = self.cites.intersection(among), self.cited_by.intersection(among)
        incoming = links.count_incoming(db, [*targets, page.id] if sources else targets)
        outgoing = links.count_outgoing(db, [*sources, page.id])

        def link(source: int, target: int) -> float:
            return float(max(1, outgoing.get(source, 0) * incoming.get(target, 0)) ** -0.25)

        return {t: link(page.id, t) for t in targets}, {s: link(s, page.id) for s in sources}


def ties_of(db: Connections, page: Page) -> Ties:
    outgoing = links.cited_by(db, [page.id])
    ties = Ties(
        cites={target for _, _, target in outgoing if target},
        cited_by=set(links.citing(db, page.url_key)),
        cocited=defaultdict(float),
        coupled=defaultdict(float),
        read_together=links.read_together(db, page),
    )
    beside = links.cited_by(db, ties.cited_by)
    sizes = Counter(source for source, _, _ in beside)
    for source, _, target in beside:
        if target:
            ties.cocited[target] += 1 / math.sqrt(sizes[source])
    for _, key, _ in outgoing[:_MOST_SHARED_TARGETS]:
        sources = links.citing(db, key)
        for source in sources:
            ties.coupled[source] += 1 / len(sources)
    return ties
