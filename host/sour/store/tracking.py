"""Keeps what is known of each tracked URL, so that what comes later stands out as an update."""

from datetime import UTC, datetime
from typing import NamedTuple

from sour.store import redirects
from sour.store.connections import Connections
from sour.store.conversations import SOURCES
from sour.store.packing import IN_LIST, id_list, stamp, unpack_text
from sour.store.pages import page_by_url


class News(NamedTuple):
    url: str
    is_first_look: bool
    sources: list[int]
    page_id: int | None
    version: int | None
    former_version: int | None


class Row(NamedTuple):
    url: str
    page_id: int
    at: str
    unread: int
    version: int | None
    """Set for a change to the page itself."""
    former_version: int | None


def news_of(db: Connections, url: str) -> News | None:
    """What has happened since it was last recorded. It writes nothing."""
    seen = db.column("select version_id from tracks where url = ?", url)
    target = redirects.destination(db, url)
    sources = db.column(
        f"""{SOURCES} except select page_id from updates where url = ?2
        except select id from pages where url = ?3""",
        *(id_list(redirects.keys_of(db, target)), url, target),
    )
    page = page_by_url(db, target)
    version = page and page.version_id
    if seen == [version] and not sources:
        return None
    return News(url, not seen, sources, page and page.id, version, seen[0] if seen else None)


def new_lines(db: Connections, version: int | None, former: int | None) -> list[str] | None:
    """What the main text has gained. None if it is the same, or if either text is gone."""
    sql = "select blocks_zstd from versions where id = ?"
    blobs = [db.value(sql, version), db.value(sql, former)]
    now, before = ([block.text for block in unpack_text(blob).main] for blob in blobs)
    known = set(before)
    return [line for line in now if line not in known] if all(blobs) and now != before else None


def record(db: Connections, news: News) -> None:
    at = None if news.is_first_look else stamp(datetime.now(UTC))
    db.run(
        "insert into tracks values (?1, ?2) on conflict do update set version_id = ?2",
        *(news.url, news.version),
    )
    rows = [(news.url, source, at, at is not None) for source in news.sources]
    db.run_many("insert into updates values (?, ?, ?, ?, null, null)", rows)
    if new_lines(db, news.version, news.former_version) is not None:
        db.run(
            "replace into updates values (?, ?, ?, true, ?, ?)",
            *(news.url, news.page_id, at, news.version, news.former_version),
        )


def updates(db: Connections, url: str | None, *, with_read: bool, limit: int) -> list[Row]:
    rows = db.rows(
        """select * from updates where at not null and (?1 is null or url = ?1) and (unread or ?2)
        order by at desc, page_id desc limit ?3""",
        *(url, with_read, limit),
    )
    return [Row(*row) for row in rows]


def counts(db: Connections, url: str) -> tuple[int, int]:
    """How many sources a tracked URL has had, and how many of its updates are unread."""
    sql = "select count(*) - count(version_id), total(unread) from updates where url = ?"
    sources, unread = db.rows(sql, url)[0]
    return sources, int(unread)


def unread_count(db: Connections) -> int:
    return int(db.value("select count(*) from updates where at not null and unread"))


def mark_read(db: Connections, url: str | None, until: datetime | None) -> int:
    return db.run(
        """update updates set unread = false
        where at not null and unread and (?1 is null or url = ?1) and (?2 is null or at <= ?2)""",
        *(url, until and stamp(until)),
    ).rowcount


def tracked_among(db: Connections, urls: list[str]) -> set[str]:
    sql = f"""select url from statements
        where url {IN_LIST} and +type = 'tracked' and not removed"""
    return set(db.column(sql, id_list(urls)))
