"""Deletes pages and visits, and keeps a late capture from bringing them back."""

import contextlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sour.conceptualize.urls import canonical_url, host_of
from sour.model.errors import SourError
from sour.model.objects import url_key
from sour.privacy.sites import enclosing_sites
from sour.store import statements
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import id_list, stamp
from sour.store.versions import choose_current
from sour.store.visits import recount
from sour_schema.results import Forgotten

_TOMBSTONE_LIFE = timedelta(days=30)
_IN_LIST = "in (select value from json_each(?))"


class Scope(NamedTuple):
    """The visits that meet every condition that is not None."""

    urls: set[str] | None
    site: str | None
    since: datetime | None

    @property
    def start(self) -> str:
        return stamp(self.since) if self.since else ""


class _Selection(NamedTuple):
    gone: set[int]
    """Pages that lose every visit, and so go altogether."""
    trimmed: set[int]
    """Pages that were also read before `since`."""
    visits: list[int]


def _select(db: Connections, scope: Scope) -> _Selection:
    rows = db.rows(
        f"""select visits.id, page_id, exists (
            select 1 from visits as earlier where earlier.page_id = pages.id and earlier.at < ?1)
        from pages join visits on page_id = pages.id
        where at >= ?1 and (?2 is null or host = ?2 or substr(host, -length(?2) - 1) = '.' || ?2)
        and {"?3 is null" if scope.urls is None else "url in (select value from json_each(?3))"}""",
        scope.start,
        scope.site,
        None if scope.urls is None else id_list(scope.urls),
    )
    return _Selection(
        gone={page for _, page, stays in rows if not stays},
        trimmed={page for _, page, stays in rows if stays},
        visits=[visit for visit, *_ in rows],
    )


def count(db: Connections, scope: Scope) -> Forgotten:
    selection = _select(db, scope)
    return Forgotten(len(selection.gone), len(selection.visits))


def _trim(db: Connections, page_id: int, since: str) -> None:
    db.run("delete from versions where page_id = ? and at >= ?", page_id, since)
    db.run("update versions set last_at = at where page_id = ? and last_at >= ?", page_id, since)
    choose_current(db, page_id)
    recount(db, page_id)


def _judge(db: Connections, scope: Scope, selection: _Selection) -> Callable[[str], bool]:
    """Tells whether a URL goes altogether. One that was never read may have a note, too."""
    gone = set(db.column(f"select url from pages where id {_IN_LIST}", id_list(selection.gone)))

    def is_forgotten(written: str) -> bool:
        url = written
        with contextlib.suppress(SourError):
            url = canonical_url(written)
        return url in gone or (
            scope.since is None
            and (scope.urls is None or url in scope.urls)
            and (scope.site is None or scope.site in enclosing_sites(host_of(url)))
        )

    return is_forgotten


def forget(db: Connections, scope: Scope) -> Forgotten:
    selection = _select(db, scope)
    _add_tombstones(db, [scope.site] if scope.urls is None else scope.urls, scope.start)
    visits = id_list(selection.visits)
    # The words of a forgotten search were copied to the visits that it led to.
    led_to = db.column(
        f"""update visits set search_words = null
        where from_visit_id {_IN_LIST} and search_words not null returning page_id""",
        visits,
    )
    note_changes(db, led_to)
    db.run(f"delete from visits where id {_IN_LIST}", visits)
    for page_id in selection.trimmed:
        _trim(db, page_id, scope.start)
    note_changes(db, selection.trimmed)
    is_forgotten = _judge(db, scope, selection)
    db.run(f"delete from pages where id {_IN_LIST}", id_list(selection.gone))
    if statements.forget(db, is_forgotten) or selection.visits:
        db.set_state("erasures", erasures(db) + 1)
    return Forgotten(len(selection.gone), len(selection.visits))


def erasures(db: Connections) -> int:
    """How often something was forgotten. A file made at a lower count may still hold it."""
    return int(db.state("erasures") or 0)


def _add_tombstones(db: Connections, subjects: Iterable[str | None], since: str) -> None:
    """Bar the visits made between `since` and now to these URLs or sites. None bars them all."""
    now = datetime.now(UTC)
    db.run_many(
        "insert into tombstones values (?, ?, ?)",
        [(subject and url_key(subject), since, stamp(now)) for subject in subjects],
    )


def drop_old_tombstones(db: Connections) -> None:
    expired = stamp(datetime.now(UTC) - _TOMBSTONE_LIFE)
    if db.value("select 1 from tombstones where until < ?", expired):
        with db.transaction():
            db.run("delete from tombstones where until < ?", expired)


def was_forgotten(db: Connections, subjects: Iterable[str], visited: datetime) -> bool:
    found = db.value(
        f"""select 1 from tombstones
        where (subject_key is null or subject_key {_IN_LIST}) and ? between since and until""",
        id_list(map(url_key, subjects)),
        stamp(visited),
    )
    return found is not None
