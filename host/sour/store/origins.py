"""Joins visits to those that led to them, when they arrive in any order."""

from typing import NamedTuple

from sour.conceptualize.arrival import search_words
from sour.store.bulk import json_rows
from sour.store.changes import note_changes
from sour.store.connections import Connections

_LINKS_A_COMMIT = 10_000
_AWAITED = (
    "select visit_id from awaited_origins where awaited_by = ?3 and visit_id between ?1 and ?2"
)


class Awaited(NamedTuple):
    page_id: int
    uid: str
    from_uid: str
    from_key: int | None


def await_origins(db: Connections, awaited: list[Awaited], awaited_by: str) -> None:
    db.run(
        """replace into awaited_origins
        select visits.id, json_extract(value, '$[2]'), json_extract(value, '$[3]'), ?
        from json_each(?) cross join visits
        on page_id = json_extract(value, '$[0]') and uid = json_extract(value, '$[1]')""",
        awaited_by,
        json_rows(awaited),
    )


def _link(db: Connections, *span: object) -> None:
    db.run(
        f"""update visits set from_visit_id = (
            select max(origin.id) from awaited_origins as awaited
            join visits as origin on origin.uid = awaited.uid
            where visit_id = visits.id and origin.id != visit_id and (awaited.url_key is null
                or awaited.url_key = (select url_key from pages where id = origin.page_id)))
        where id in ({_AWAITED}) and from_visit_id is null""",
        *span,
    )
    followed = db.rows(
        f"""select visit.id, url from visits as visit
        join visits as origin on origin.id = visit.from_visit_id
        join pages on pages.id = origin.page_id
        where visit.id in ({_AWAITED}) and visit.how in ('link', 'opener') and instr(url, '?')""",
        *span,
    )
    words = {url: search_words(url) for url in {url for _, url in followed}}
    searched = [(visit, words[url]) for visit, url in followed if words[url]]
    pages = db.column(
        """update visits set search_words = json_extract(value, '$[1]') from json_each(?)
        where visits.id = json_extract(value, '$[0]') returning page_id""",
        json_rows(searched),
    )
    note_changes(db, set(pages))
    db.run(
        f"""delete from awaited_origins where visit_id in (
            select id from visits where id in ({_AWAITED}) and from_visit_id not null)""",
        *span,
    )


def link(db: Connections, awaited_by: str, *, give_up: bool) -> None:
    """Make the links whose both ends are here, in short transactions of its own."""
    sql = """select max(visit_id) from (select visit_id from awaited_origins
        where awaited_by = ? and visit_id > ? order by visit_id limit ?)"""
    done = 0
    while last := db.value(sql, awaited_by, done, _LINKS_A_COMMIT):
        with db.transaction():
            span = done + 1, last, awaited_by
            _link(db, *span)
            if give_up:
                db.run(f"delete from awaited_origins where visit_id in ({_AWAITED})", *span)
        done = last
