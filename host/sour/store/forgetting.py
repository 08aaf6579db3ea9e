"""Deletes pages and visits, here and as other machines say."""

import contextlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sour.conceptualize.urls import canonical_url, host_of
from sour.model.errors import SourError
from sour.model.kept import Tombstone
from sour.privacy.sites import enclosing_sites
from sour.store import crawls, links, playlists, sites, statements, tombstones
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.tombstones import Bars, subject_of
from sour.store.versions import choose_current
from sour.store.visits import recount
from sour_schema.results import Forgotten

_END_OF_TIME = "9999-99"
_MOMENTS = """(
    select inserted_at as at union all select at from visits where page_id = pages.id
    union all select at from versions where page_id = pages.id
    union all select last_at from versions where page_id = pages.id)"""
"""Every time at which a page came into the library, whether or not the person read it."""
_READ_SINCE = """id in (
    select id from pages where last_read >= ?1
    union all select page_id from versions where last_at >= ?1)"""


class Scope(NamedTuple):
    """What meets every condition that is not None."""

    urls: set[str] | None
    site: str | None
    since: datetime | None

    @property
    def start(self) -> str:
        return stamp(self.since) if self.since else ""

    def covers(self, url: str) -> bool:
        return (self.urls is None or url in self.urls) and (
            self.site is None or self.site in enclosing_sites(host_of(url))
        )


class _Selection(NamedTuple):
    since: str
    until: str
    gone: dict[int, str]
    """The URLs of the pages that go altogether."""
    trimmed: set[int]
    """Pages that were also read at another time."""
    visits: list[int]
    latest: dict[str, str]
    """For each URL, the last time that goes."""


def _select(db: Connections, since: str, until: str, where: str, *values: object) -> _Selection:
    rows = db.rows(
        f"""select id, url, (select max(at) from {_MOMENTS} where at between ?1 and ?2) as latest,
            exists (select 1 from {_MOMENTS} where at not between ?1 and ?2)
        from pages where {where} and latest not null""",
        *(since, until, *values),
    )
    visits = db.column(
        f"select id from visits where page_id {IN_LIST} and +at between ? and ?",
        *(id_list(page for page, *_ in rows), since, until),
    )
    gone = {page: url for page, url, _, stays in rows if not stays}
    trimmed = {page for page, *_, stays in rows if stays}
    return _Selection(since, until, gone, trimmed, visits, {url: at for _, url, at, _ in rows})


def _in_scope(db: Connections, scope: Scope) -> _Selection:
    """Each condition has an index, so that a small scope reads few pages."""
    where, values = ["true"], []
    if scope.since:
        where.append(_READ_SINCE)
    if scope.site:
        where.append(f"host {IN_LIST}")
        values.append(id_list(sites.hosts_under(db, scope.site)))
    if scope.urls is not None:
        where.append(f"url {IN_LIST}")
        values.append(id_list(scope.urls))
    return _select(db, scope.start, _END_OF_TIME, " and ".join(where), *values)


def count(db: Connections, scope: Scope) -> Forgotten:
    selection = _in_scope(db, scope)
    return Forgotten(len(selection.gone), len(selection.visits))


def _trim(db: Connections, page_id: int, since: str, until: str) -> None:
    for sql in (
        "delete from versions where page_id = ?1 and at >= ?2 and last_at <= ?3",
        "update versions set last_at = at where page_id = ?1 and last_at between ?2 and ?3",
        "update versions set at = last_at where page_id = ?1 and at between ?2 and ?3",
        """update pages set listed_title = '', listed_at = ''
        where id = ?1 and listed_at between ?2 and ?3""",
        f"""update pages set inserted_at = (
            select min(at) from {_MOMENTS} where at not between ?2 and ?3) where id = ?1""",
    ):
        db.run(sql, page_id, since, until)
    choose_current(db, page_id)
    recount(db, [page_id])


def _delete(db: Connections, selection: _Selection) -> bool:
    visits = id_list(selection.visits)
    # The words of a forgotten search were copied to the visits that it led to.
    led_to = db.column(
        f"""update visits set search_words = null
        where from_visit_id {IN_LIST} and search_words not null returning page_id""",
        visits,
    )
    note_changes(db, led_to)
    db.run(f"delete from visits where id {IN_LIST}", visits)
    for page_id in selection.trimmed:
        _trim(db, page_id, selection.since, selection.until)
    note_changes(db, selection.trimmed)
    links.queue_cited(db, selection.gone)
    db.run(f"delete from pages where id {IN_LIST}", id_list(selection.gone))
    return bool(selection.latest)


def _finish(db: Connections, is_forgotten: Callable[[str, str], bool], deleted: bool) -> None:
    """A URL that was never read may have a note, too."""
    held = playlists.forget(db, lambda url: is_forgotten("", page_name(url)))
    held |= crawls.forget(db, lambda url: is_forgotten("", url))
    if (
        statements.forget(db, lambda said, url: is_forgotten(said, page_name(url)))
        or held
        or deleted
    ):
        db.set_state("erasures", erasures(db) + 1)


def page_name(written: str) -> str:
    """A session's tab may hold a URL in another form than the page's."""
    with contextlib.suppress(SourError):
        return canonical_url(written)
    return written


def _tombstones(scope: Scope, selection: _Selection) -> Iterable[Tombstone]:
    now, whole = stamp(datetime.now(UTC)), scope.since is None
    for name in [scope.site] if scope.urls is None else filter(scope.covers, scope.urls):
        yield Tombstone(name and subject_of(name), scope.start, now, whole)
    gone = set(selection.gone.values())
    for url, latest in selection.latest.items():
        if not whole:
            yield Tombstone(subject_of(url), scope.start, now, url in gone)
        if latest > now:  # It came from a machine whose clock runs ahead.
            yield Tombstone(subject_of(url), max(now, scope.start), latest, False)


def forget(db: Connections, scope: Scope, *, shared: bool = False) -> Forgotten:
    """What is `shared` is forgotten on the person's other machines too."""
    selection = _in_scope(db, scope)
    tombstones.add(db, _tombstones(scope, selection), shared=shared)
    gone = set(selection.gone.values())
    _finish(
        db,
        lambda _, url: url in gone or (scope.since is None and scope.covers(url)),
        _delete(db, selection),
    )
    return Forgotten(len(selection.gone), len(selection.visits))


def expire(db: Connections, urls: set[str], *, syncing: bool) -> None:
    """On this machine alone, since it cannot know what makes another keep a page."""
    selection = _in_scope(db, Scope(urls, None, None))
    if syncing:
        stones = (Tombstone(subject_of(url), "", at, False) for url, at in selection.latest.items())
        tombstones.add(db, stones, shared=False, aged=True)
    _finish(db, lambda _, url: url in urls, _delete(db, selection))


def forget_as_told(db: Connections, told: list[Tombstone]) -> None:
    """Forget what another machine has forgotten."""
    bars = Bars(db, tombstones.from_now_on(db))
    new = tombstones.add(db, told, shared=True)
    if not new:
        return
    hosts: dict[str, list[str]] = {}
    for host in db.column("select host from site_sizes"):
        for site in enclosing_sites(host):
            hosts.setdefault(subject_of(site), []).append(host)
    deleted = False
    for stone in new:
        where, values = _READ_SINCE, []
        if stone.subject:
            where = f"(url_key = ? or host {IN_LIST})"
            values = [int(stone.subject, 16), id_list(hosts.get(stone.subject, []))]
        deleted |= _delete(db, _select(db, stone.since, stone.until, where, *values))
    _finish(db, bars.silences, deleted)


def erasures(db: Connections) -> int:
    """How often something was forgotten. A file made at a lower count may still hold it."""
    return int(db.state("erasures") or 0)
