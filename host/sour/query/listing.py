"""Puts pages in order when there are no words to rank by. Those that were read come first."""

import numpy as np
from numpy.typing import NDArray
from tantivy import Query

from sour.index.concepts import Concepts
from sour.index.snapshot import READ, Mask, Snapshot, all_of, among, none_of, within

ORDERS = {
    "recent": ("last_read", True),
    "newest": ("last_read", True),
    "date": ("last_read", True),
    "oldest": ("last_read", False),
    "visits": ("visits", True),
}
_FEW = 4_000
"""So many matches are quicker to fetch than to name."""


def by_field(index: Snapshot, query: Query, sort: str | None, limit: int) -> dict[int, float]:
    field, descending = ORDERS.get(sort or "", ORDERS["recent"])
    ids: list[int] = []
    for part in (READ, none_of(READ)) if index.is_mixed else [None]:
        if len(ids) < limit:
            ids += index.ordered(within(query, part), field, limit, descending=descending)
    return dict.fromkeys(ids, 0.0)


def by_level(
    index: Snapshot,
    concepts: Concepts,
    levels: NDArray[np.float64],
    mask: Mask,
    conditions: list[Query],
    limit: int,
) -> dict[int, float]:
    """The highest level first, and of equals the one read last."""
    ids = np.flatnonzero(mask)
    if conditions and len(few := index.best(all_of(conditions), _FEW)) < _FEW:
        ids, conditions = np.intersect1d(ids, np.array([*few], int)), []
    recency = concepts.recency(ids)
    order = levels[ids] + recency / 1e6 + (recency > 0)
    for count in (max(limit, _FEW // 4) if conditions else limit, len(ids)):
        best = np.argpartition(-order, count)[:count] if count < len(ids) else np.arange(len(ids))
        found = ids[best[np.argsort(-order[best])]].tolist()
        if conditions and found:
            met = index.best(all_of([*conditions, among(found)]), len(found))
            found = [page for page in found if page in met]
        if len(found) >= limit or count >= len(ids):
            break
    return {page: float(levels[page]) for page in found[:limit]}
