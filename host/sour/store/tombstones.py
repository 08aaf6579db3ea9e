"""Keeps what was forgotten from coming back, and knows it only by a hash.

A tombstone is kept for good: a history, a schedule or another machine may offer the page for years.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

import msgspec
from msgspec.structs import replace

from sour.conceptualize.urls import host_of
from sour.model.kept import KeptPage, Tombstone, hex_key
from sour.model.objects import url_key
from sour.privacy.sites import enclosing_sites
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp

SHARED = "shared"
"""Selects those that hold on every machine."""
ASKED = "not aged"
"""Those that the person asked for."""
NAMED = "subject_key not null"
"""Those of a URL or a site. A span of time says nothing of what another machine read in it."""
_ON_KEYS = f"subject_key {IN_LIST}"


def subject_of(url_or_site: str) -> str:
    return hex_key(url_key(url_or_site))


def keys_over(url: str) -> list[int]:
    """Those of the URL, and of each site that it lies in."""
    return [*map(url_key, (url, *enclosing_sites(host_of(url))))]


def add(
    db: Connections, stones: Iterable[Tombstone], *, shared: bool, aged: bool = False
) -> list[Tombstone]:
    """Returns those that are new."""
    sql = """insert into tombstones select ?1, ?2, ?3, ?4, ?5, ?6 where not exists (
        select 1 from tombstones
        where subject_key is ?1 and (since, until, whole, shared) = (?2, ?3, ?4, ?5))"""
    return [
        s
        for s in stones
        if db.run(
            sql, s.subject and int(s.subject, 16), s.since, s.until, s.whole, shared, aged
        ).rowcount
    ]


def _where(db: Connections, condition: str, *values: object) -> list[Tombstone]:
    sql = f"select subject_key, since, until, whole from tombstones where {condition}"
    return [
        Tombstone(key and hex_key(key), since, until, bool(whole))
        for key, since, until, whole in db.run(sql, *values)
    ]


def shared(db: Connections) -> list[Tombstone]:
    return _where(db, f"{SHARED} order by rowid")


def count(db: Connections, which: str = "true") -> int:
    return int(db.value(f"select count(*) from tombstones where {which}"))


def from_now_on(db: Connections) -> str:
    """Selects those that this transaction has yet to add."""
    return f"rowid > {db.value('select max(rowid) from tombstones') or 0}"


def covers(db: Connections, keys: Iterable[int], moment: datetime) -> bool:
    """Whether what was read at that time, under one of these keys, is forgotten."""
    sql = f"(subject_key is null or {_ON_KEYS}) and ? between since and until"
    return bool(_where(db, sql, id_list(keys), stamp(moment)))


def was_forgotten(db: Connections, url: str, visited: datetime) -> bool:
    return covers(db, keys_over(url), visited)


def against_offer(db: Connections, url: str) -> list[Tombstone]:
    """Those that bar the robot, a directory or a stranger from bringing a page.

    None does while the library has it again, which only the person can have brought about.
    """
    sql = f"whole and {_ON_KEYS} and not exists (select 1 from pages where url = ?)"
    return _where(db, sql, id_list(keys_over(url)), url)


class Bars:
    """Some of the tombstones, to hold many records against. Make it anew when one is added."""

    def __init__(self, db: Connections, which: str) -> None:
        self._db, self._which = db, which

    @cached_property
    def _on_all(self) -> list[Tombstone]:
        return _where(self._db, f"subject_key is null and {self._which}")

    @cached_property
    def _keys(self) -> set[int]:
        """Few records have a tombstone, and this saves a query for each of the rest."""
        sql = f"select json_group_array(subject_key) from tombstones where {NAMED} and "
        return msgspec.json.decode(self._db.value(sql + self._which), type=set[int])

    def on(self, url: str) -> list[Tombstone]:
        if self._keys and (keys := self._keys.intersection(keys_over(url))):
            return self._on_all + _where(self._db, f"{_ON_KEYS} and {self._which}", id_list(keys))
        return self._on_all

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
