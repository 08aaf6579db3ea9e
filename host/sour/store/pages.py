"""Reads pages, their texts and their visits."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sour.model.objects import Reference
from sour.model.text import Text
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, unpack_references, unpack_text
from sour_schema.results import Version, VisitDetail


class Page(NamedTuple):
    id: int
    url: str
    url_key: int
    host: str
    title: str
    media_type: str
    language: str
    inserted_by: str
    inserted_at: str
    modified_at: str | None
    modifications: int
    last_read: str
    visit_count: int
    seconds: float
    cut_short: int
    version_id: int | None


_SELECT = f"select {', '.join(Page._fields)} from pages"


def page_by_url(db: Connections, url: str) -> Page | None:
    rows = db.rows(f"{_SELECT} where url = ?", url)
    return Page(*rows[0]) if rows else None


def pages_by_id(db: Connections, ids: Iterable[int]) -> dict[int, Page]:
    """Those that still exist. An index may name a page that was forgotten a moment ago."""
    rows = db.run(f"{_SELECT} where id {IN_LIST}", id_list(ids))
    return {row[0]: Page(*row) for row in rows}


def ids_by_url(db: Connections, urls: Iterable[str]) -> dict[str, int]:
    sql = f"select url, id from pages where url {IN_LIST}"
    return dict(db.rows(sql, id_list(urls)))


def titles_of(db: Connections, urls: Iterable[str]) -> dict[str, str]:
    """Of those canonical URLs that are in the library."""
    sql = f"select url, title from pages where url {IN_LIST}"
    return dict(db.rows(sql, id_list(urls)))


def reading_habits(db: Connections, ids: Iterable[int]) -> list[tuple[int, int, float, float]]:
    """Each page that still exists, with its visits, its seconds, and the days since it was read."""
    return db.rows(
        f"""select id, visit_count, seconds, round(julianday() - julianday(last_read), 2) from pages
        where id {IN_LIST}""",
        id_list(ids),
    )


def last_id(db: Connections) -> int:
    return int(db.value("select seq from sqlite_sequence where name = 'pages'") or 0)


def existing_ids(db: Connections) -> set[int]:
    return set(db.column("select id from pages"))


def recent_pages(db: Connections, limit: int) -> list[Page]:
    rows = db.run(f"{_SELECT} where visit_count order by last_read desc, id desc limit ?", limit)
    return [Page(*row) for row in rows]


def host_neighbours(db: Connections, page: Page, limit: int) -> list[Page]:
    """The latest other pages of the same host that have text."""
    rows = db.run(
        f"{_SELECT} where host = ? and id != ? and version_id not null order by id desc limit ?",
        page.host,
        page.id,
        limit,
    )
    return [Page(*row) for row in rows]


def text_of(db: Connections, page: Page) -> Text:
    return unpack_text(db.value("select blocks_zstd from versions where id = ?", page.version_id))


def other_versions(db: Connections, page: Page) -> list[tuple[str, Text]]:
    """The title and text of each version but the current one, latest first."""
    rows = db.rows(
        "select title, blocks_zstd from versions where page_id = ? and id != ? order by at desc",
        page.id,
        page.version_id,
    )
    return [(title, unpack_text(blob)) for title, blob in rows]


def text_in(db: Connections, version: int) -> tuple[str, str, Text]:
    """A version's title, language and text."""
    sql = "select title, language, blocks_zstd from versions where id = ?"
    title, language, blob = db.rows(sql, version)[0]
    return title, language, unpack_text(blob)


def references_in(db: Connections, version: int | None) -> list[Reference]:
    return unpack_references(db.value("select references_zstd from versions where id = ?", version))


def references_of(db: Connections, page: Page) -> list[Reference]:
    return references_in(db, page.version_id)


def versions_of(db: Connections, page: Page) -> list[Version]:
    rows = db.run("select at, title, id from versions where page_id = ? order by at, id", page.id)
    return [
        Version(datetime.fromisoformat(at), title, version == page.version_id)
        for at, title, version in rows
    ]


def visits_of(db: Connections, page: Page) -> list[VisitDetail]:
    rows = db.run(
        """select visit.at, visit.how, origin_page.url, visit.search_words, visit.seconds
        from visits as visit
        left join visits as origin on origin.id = visit.from_visit_id
        left join pages as origin_page on origin_page.id = origin.page_id
        where visit.page_id = ? order by visit.at, visit.id""",
        page.id,
    )
    return [VisitDetail(datetime.fromisoformat(at), *rest) for at, *rest in rows]


def counts(db: Connections) -> tuple[int, int]:
    """How many pages and visits there are."""
    return db.value("select count(*) from pages"), db.value("select count(*) from visits")
