"""A state of the text index in which only some pages can be found."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from tantivy import Query

from sour.index.snapshot import FEW_IDS, Mask, Snapshot, among, within

_MOST_SIFTED = 6_000


class Restricted(Snapshot):
    """Naming many pages to tantivy is slow, so it first fetches more hits and sifts them."""

    def __init__(self, whole: Snapshot, mask: Mask) -> None:
        vars(self).update(vars(whole))
        self._whole = whole
        self._mask = mask
        self._count = int(np.count_nonzero(mask))

    @cached_property
    def _named(self) -> Query:
        return among(np.flatnonzero(self._mask).tolist())

    def allowed(self, page_ids: Iterable[int]) -> list[int]:
        ids = np.fromiter(page_ids, np.int64)
        ids = ids[ids < len(self._mask)]
        return list(ids[self._mask[ids]].tolist())

    def _sifted(
        self, query: Query, limit: int, fetch: Callable[[Query, int], dict[int, float]]
    ) -> dict[int, float]:
        likely = 2 * limit * self.size // max(self._count, 1) + 1
        tries = (
            [likely] if limit >= _MOST_SIFTED else sorted({min(likely, _MOST_SIFTED), _MOST_SIFTED})
        )
        for wanted in tries if self._count >= FEW_IDS else []:
            found = fetch(query, min(wanted, self.size))
            kept = self.allowed(found)
            if len(kept) >= limit or len(found) < wanted:
                return {page: found[page] for page in kept[:limit]}
        return fetch(within(query, self._named), limit)

    def best(self, query: Query, limit: int) -> dict[int, float]:
        return self._sifted(query, limit, self._whole.best)

    def ordered(self, query: Query, field: str, limit: int, *, descending: bool) -> list[int]:
        def fetch(asked: Query, count: int) -> dict[int, float]:
            return dict.fromkeys(self._whole.ordered(asked, field, count, descending=descending), 0)

        return list(self._sifted(query, limit, fetch))
