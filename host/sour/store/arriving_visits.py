"""Sorts the visits that a file brings into the new and the known, and writes the new."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sour.model.kept import LISTED, KeptVisit
from sour.store import origins
from sour.store.bulk import run_on_rows
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp

_SAME_VISIT = timedelta(seconds=5)
"""How far a browser's history and SOUR's own capture may differ on the time of one visit."""


class Merged(NamedTuple):
    visits: int
    """How many are new."""
    changed: bool


class ArrivingVisits:
    def __init__(self, db: Connections, *, from_history: bool) -> None:
        self._db = db
        self._from_history = from_history
        self._seen: set[tuple[int, str]] = set()
        self._rows: list[tuple[object, ...]] = []
        self._origins: list[origins.Awaited] = []

    def _await_origin(self, page_id: int, visit: KeptVisit) -> None:
        if visit.from_visit:
            key = int(visit.from_page, 16) if visit.from_page else None
            self._origins.append(origins.Awaited(page_id, visit.id, visit.from_visit, key))

    def _has_twin(self, page_id: int, at: datetime) -> bool:
        """The same visit may come from a capture, the browser's database and its export."""
        sql = """select 1 from visits where page_id = ? and at between ? and ?
            and (at = ? or substr(uid, 1, ?) != ?)"""
        span = stamp(at - _SAME_VISIT), stamp(at + _SAME_VISIT)
        return bool(self._db.value(sql, page_id, *span, stamp(at), len(LISTED), LISTED))

    def _known(self, page_id: int, visits: list[KeptVisit]) -> dict[str, tuple[float, int, bool]]:
        rows = self._db.rows(
            f"""select uid, seconds, sequence, from_visit_id not null from visits
            where +page_id = ? and uid {IN_LIST}""",
            page_id,
            id_list(visit.id for visit in visits),
        )
        return {row[0]: row[1:] for row in rows}

    def take(self, page_id: int, visits: list[KeptVisit], *, page_is_new: bool) -> Merged:
        known = {} if page_is_new or not visits else self._known(page_id, visits)
        added, changed = 0, False
        for visit in visits:
            at = stamp(visit.at)
            if visit.id in known:
                seconds, sequence, has_origin = known[visit.id]
                if visit.seconds > seconds or visit.sequence > sequence:
                    changed = True
                    self._db.run(
                        """update visits set seconds = max(seconds, ?), sequence = max(sequence, ?)
                        where uid = ? and page_id = ?""",
                        *(visit.seconds, visit.sequence, visit.id, page_id),
                    )
                if not has_origin:
                    self._await_origin(page_id, visit)
                continue
            key = page_id, at if self._from_history else visit.id
            if key in self._seen or (
                self._from_history and not page_is_new and self._has_twin(page_id, visit.at)
            ):
                continue
            self._seen.add(key)
            self._rows.append((visit.id, page_id, at, visit.how, visit.seconds, visit.sequence))
            self._await_origin(page_id, visit)
            added += 1
        return Merged(added, changed or added > 0)

    def write(self, awaited_by: str) -> None:
        sql = "insert or ignore into visits (uid, page_id, at, how, seconds, sequence) {}"
        run_on_rows(self._db, sql, self._rows)
        origins.await_origins(self._db, self._origins, awaited_by)
