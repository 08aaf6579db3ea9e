"""Keeps directories and strangers' pings from bringing back a page that was forgotten."""

from collections.abc import Iterable

from sour.model.objects import url_key
from sour.store.connections import Connections


def is_barred(db: Connections, url: str) -> bool:
    """Not while the library has the page again, which only the person can have brought about."""
    sql = """select 1 from community_bars
        where url_key = ?1 and not exists (select 1 from pages where url_key = ?1)"""
    return db.value(sql, url_key(url)) is not None


def add(db: Connections, urls: Iterable[str]) -> None:
    db.run_many("insert or ignore into community_bars values (?)", [(url_key(u),) for u in urls])


def lift(db: Connections, urls: Iterable[str]) -> None:
    db.run_many("delete from community_bars where url_key = ?", [(url_key(u),) for u in urls])
