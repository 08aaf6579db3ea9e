"""Merges pages from a file or another machine into the library, many in each statement.

Each field merges by a minimum, a maximum or a union, so the order of arrival does not matter.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sour.model.kept import LISTED, KeptPage, KeptVisit
from sour.model.objects import identify, url_key
from sour.store import origins
from sour.store.bulk import json_rows, row_columns
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import id_list, stamp
from sour.store.versions import merge_versions
from sour.store.visits import drop_spare_reloads, recount

_SAME_VISIT = timedelta(seconds=5)
"""How far a browser's history and SOUR's own capture may differ on the time of one visit."""


class Merged(NamedTuple):
    visits: int
    """How many are new."""
    changed: bool


class _Facts(NamedTuple):
    inserted_at: str
    inserted_by: str
    listed_at: str
    listed_title: str
    media_type: str
    modifications: int

    @staticmethod
    def of(page: KeptPage) -> "_Facts":
        listed_at = stamp(page.title_at or page.inserted_at) if page.title else ""
        first = stamp(min(page.moments()))
        return _Facts(
            first, page.inserted_by, listed_at, page.title, page.media_type, page.modifications
        )

    def merged(self, other: "_Facts") -> "_Facts":
        return _Facts(
            *min(self[:2], other[:2]),
            *max(self[2:4], other[2:4]),
            max(self.media_type, other.media_type),
            max(self.modifications, other.modifications),
        )


_FACTS = ", ".join(_Facts._fields)


def _stored(db: Connections, urls: Iterable[str]) -> dict[str, tuple[int, _Facts]]:
    sql = f"select url, id, {_FACTS} from pages where url in (select value from json_each(?))"
    return {url: (page, _Facts(*facts)) for url, page, *facts in db.rows(sql, id_list(urls))}


def _insert_pages(db: Connections, new: dict[str, _Facts]) -> dict[str, int]:
    rows = []
    for url, facts in new.items():
        identity = identify(url, facts.media_type)
        rows.append((url, url_key(url), identity.host, identity.class_, facts[3], facts[0], *facts))
    sql = f"""insert into pages (url, url_key, host, class, title, last_read, {_FACTS})
        select {row_columns(12)} from json_each(?) returning url, id"""
    return dict(db.rows(sql, json_rows(rows)))


def _update_page(db: Connections, url: str, facts: _Facts) -> None:
    db.run(
        f"""update pages set ({_FACTS}, class) = (?, ?, ?, ?, ?, ?, ?),
        title = coalesce(nullif((select title from versions where id = version_id), ''), ?4)
        where url = ?8""",
        *(*facts, identify(url, facts.media_type).class_, url),
    )


class _Visits:
    """The visits of one batch, sorted into the new and the known."""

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
            """select uid, seconds, sequence, from_visit_id not null from visits
            where +page_id = ? and uid in (select value from json_each(?))""",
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
        self._db.run(
            f"""insert or ignore into visits (uid, page_id, at, how, seconds, sequence)
            select {row_columns(6)} from json_each(?)""",
            json_rows(self._rows),
        )
        origins.await_origins(self._db, self._origins, awaited_by)


def merge_pages(
    db: Connections, pages: Sequence[KeptPage], *, awaited_by: str, from_history: bool = False
) -> list[Merged]:
    """Afterwards `origins.link` joins the visits into trails."""
    stored = _stored(db, (page.url for page in pages))
    facts = {url: held for url, (_, held) in stored.items()}
    is_news = []
    for page in pages:
        before, given = facts.get(page.url), _Facts.of(page)
        if before and from_history and not page.visits:  # With no date, it cannot outrank a title.
            given = before if before.listed_title else before.merged(given)
        facts[page.url] = before.merged(given) if before else given
        is_news.append(facts[page.url] != before)
    ids = _insert_pages(db, {url: new for url, new in facts.items() if url not in stored})
    for url, (page_id, before) in stored.items():
        ids[url] = page_id
        if facts[url] != before:
            _update_page(db, url, facts[url])
    visits, outcomes = _Visits(db, from_history=from_history), []
    for page, changed in zip(pages, is_news, strict=True):
        merged = visits.take(ids[page.url], page.visits, page_is_new=page.url not in stored)
        changed |= merge_versions(db, ids[page.url], page.versions)
        outcomes.append(Merged(merged.visits, changed or merged.changed))
    visits.write(awaited_by)
    touched = [page for page, outcome in zip(pages, outcomes, strict=True) if outcome.changed]
    for page in touched:
        if any(v.how == "reload" and not v.id.startswith(LISTED) for v in page.visits):
            drop_spare_reloads(db, ids[page.url])
    changed_ids = list(dict.fromkeys(ids[page.url] for page in touched))
    recount(db, changed_ids)
    note_changes(db, changed_ids)
    return outcomes
