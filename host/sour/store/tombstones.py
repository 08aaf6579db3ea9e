"""Keeps what was forgotten from coming back, and knows it only by a hash."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from sour.conceptualize.urls import host_of
from sour.model.kept import KeptPage, Tombstone, hex_key
from sour.model.objects import url_key
from sour.privacy.sites import enclosing_sites
from sour.store.connections import Connections
from sour.store.packing import id_list, stamp

_LIFE = timedelta(days=30)
"""Of one that is not shared. Another machine may come back after any time."""


def subject_of(url_or_site: str) -> str:
    return hex_key(url_key(url_or_site))


def _names(url: str) -> list[str]:
    return [url, *enclosing_sites(host_of(url))]


def add(db: Connections, stones: Iterable[Tombstone], *, shared: bool) -> list[Tombstone]:
    """Returns those that are new."""
    sql = """insert into tombstones select ?1, ?2, ?3, ?4, ?5 where not exists (
        select 1 from tombstones
        where subject_key is ?1 and (since, until, whole, shared) = (?2, ?3, ?4, ?5))"""
    return [
        s
        for s in stones
        if db.run(sql, s.subject and int(s.subject, 16), s.since, s.until, s.whole, shared).rowcount
    ]


def every(db: Connections, *, only_shared: bool) -> list[Tombstone]:
    sql = "select subject_key, since, until, whole from tombstones where shared >= ? order by rowid"
    return [
        Tombstone(key and hex_key(key), since, until, bool(whole))
        for key, since, until, whole in db.run(sql, only_shared)
    ]


def count(db: Connections, *, only_shared: bool) -> int:
    return int(db.value("select count(*) from tombstones where shared >= ?", only_shared))


def drop_old(db: Connections) -> None:
    expired = stamp(datetime.now(UTC) - _LIFE)
    if db.value("select 1 from tombstones where until < ? and not shared", expired):
        with db.transaction():
            db.run("delete from tombstones where until < ? and not shared", expired)


def was_forgotten(db: Connections, url: str, visited: datetime) -> bool:
    found = db.value(
        """select 1 from tombstones
        where (subject_key is null or subject_key in (select value from json_each(?)))
        and ? between since and until""",
        id_list(map(url_key, _names(url))),
        stamp(visited),
    )
    return found is not None


class Bars:
    """Tombstones in memory, to hold many records against."""

    def __init__(self, stones: Iterable[Tombstone] = ()) -> None:
        self._stones: dict[str | None, list[Tombstone]] = defaultdict(list)
        for stone in stones:
            self._stones[stone.subject].append(stone)

    def on(self, url: str) -> list[Tombstone]:
        subjects = [None, *map(subject_of, _names(url))] if self._stones else []
        return [stone for subject in subjects for stone in self._stones.get(subject, ())]

    def silences(self, said: str, url: str) -> bool:
        """Whether what was said of a URL at that time is forgotten."""
        return any(stone.whole and said <= stone.until for stone in self.on(url))

    def left_of(self, page: KeptPage) -> KeptPage | None:
        """The same as `forgetting` leaves of a stored page."""
        stones = self.on(page.url)

        def stays(moment: datetime) -> bool:
            at = stamp(moment)
            return not any(stone.since <= at <= stone.until for stone in stones)

        if not stones:
            return page
        moments = list(filter(stays, page.moments()))
        if not moments:
            return None
        left = replace(page, inserted_at=min(moments), versions=[])
        left.visits = [visit for visit in page.visits if stays(visit.at)]
        for version in page.versions:
            if read := list(filter(stays, (version.at, version.last_at))):
                left.versions.append(replace(version, at=read[0], last_at=read[-1]))
        if page.title_at and not stays(page.title_at):
            left.title, left.title_at = "", None
        return left
