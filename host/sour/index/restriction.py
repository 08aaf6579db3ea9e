"""A state of the text index in which only some pages can be found."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from tantivy import Query

from sour.index.snapshot import Mask, Snapshot, among, within

_MOST_SIFTED = 6_000


class Restricted(Snapshot):
    """Naming many pages to tantivy is slow, so it first fetches more hits and sifts them."""

    def __init__(self, whole: Snapshot, mask: Mask) -> None:
        vars(self).update(vars(whole))
        self._whole = whole
        self._mask = mask
        self._share = max(int(np.count_nonzero(mask)), 1) / max(whole.size, 1)

    @cached_property
    def _named(self) -> Query:
        return among(np.flatnonzero(self._mask).tolist())

    def allows(self, page_id: int) -> bool:
        return page_id < len(self._mask) and bool(self._mask[page_id])

    def _sifted(
        self, query: Query, limit: int, fetch: Callable[[Query, int], dict[int, float]]
    ) -> dict[int, float]:
        likely = min(int(2 * limit / self._share), _MOST_SIFTED)
        for wanted in dict.fromkeys(
            (likely, _MOST_SIFTED) if limit < _MOST_SIFTED else [self.size]
        ):
            found = fetch(query, max(wanted, 1))
            kept = [page for page in found if self.allows(page)]
            if len(kept) >= limit or len(found) < wanted or wanted >= self.size:
                return {page: found[page] for page in kept[:limit]}
        return fetch(within(query, self._named), limit)

    def best(self, query: Query, limit: int) -> dict[int, float]:
        return self._sifted(query, limit, self._whole.best)

    def ordered(self, query: Query, field: str, limit: int, *, descending: bool) -> list[int]:
        def fetch(asked: Query, count: int) -> dict[int, float]:
            return dict.fromkeys(self._whole.ordered(asked, field, count, descending=descending), 0)

        return list(self._sifted(query, limit, fetch))
