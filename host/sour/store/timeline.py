"""Reads visits in the order of time."""

from sour.conceptualize.trails import Place, Stop
from sour.store.connections import Connections

_SELECT = """select at, visits.id, page_id, from_visit_id, how, search_words, visits.seconds, url,
    title from visits cross join pages on pages.id = page_id"""


def place_of(db: Connections, visit: int) -> Place | None:
    at = db.value("select at from visits where id = ?", visit)
    return (at, visit) if at else None


def _nearest(db: Connections, place: Place, bound: str, limit: int, *, back: bool) -> list[Stop]:
    """In two steps, since an import can put thousands of visits at one instant."""
    ids, times, order = ("<", "< ?1 and at >=", "desc") if back else (">=", "> ?1 and at <", "")
    at, visit = place
    rest = f"order by at {order}, visits.id {order} limit ?3"
    rows = db.rows(f"{_SELECT} where at = ?1 and visits.id {ids} ?2 {rest}", at, visit, limit)
    rows += db.rows(f"{_SELECT} where at {times} ?2 {rest}", at, bound, limit - len(rows))
    return list(map(Stop._make, rows))


def before(db: Connections, place: Place, start: str, limit: int) -> list[Stop]:
    """The visits from `start` up to a place, the latest first."""
    return _nearest(db, place, start, limit, back=True)


def onward(db: Connections, place: Place, end: str, limit: int) -> list[Stop]:
    return _nearest(db, place, end, limit, back=False)
