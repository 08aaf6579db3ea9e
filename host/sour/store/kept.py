"""Reads pages out of the library whole, to be written to a file."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from sour.model.kept import KeptPage, KeptVersion, KeptVisit, hex_key
from sour.store.connections import Connections
from sour.store.packing import unpack_references, unpack_text

_moment = datetime.fromisoformat


def page_ids(db: Connections, first: int = 0, last: int = 2**62) -> list[int]:
    """Without those that are here only because someone else's directory lists them."""
    sql = "select id from pages where id between ? and ? and id not in borrowed_pages order by id"
    return db.column(sql, first, last)


def _visits(db: Connections, page_id: int) -> list[KeptVisit]:
    rows = db.rows(
        """select visit.uid, visit.at, visit.how, origin.uid, url_key, visit.seconds, visit.sequence
        from visits as visit left join visits as origin on origin.id = visit.from_visit_id
        left join pages on pages.id = origin.page_id
        where visit.page_id = ? order by visit.at, visit.uid""",
        page_id,
    )
    return [
        KeptVisit(uid, _moment(at), how, origin, key and hex_key(key), *rest)
        for uid, at, how, origin, key, *rest in rows
    ]


def _versions(db: Connections, page_id: int) -> list[KeptVersion]:
    rows = db.rows(
        """select at, last_at, title, blocks_zstd, references_zstd, language, cut_short, set_aside,
        turn, visit_uid from versions where page_id = ? order by at, turn, digest""",
        page_id,
    )
    return [
        KeptVersion(
            *(_moment(at), _moment(last), title, unpack_text(text), unpack_references(references)),
            *(language, bool(cut_short), bool(set_aside), turn, visit),
        )
        for at, last, title, text, references, language, cut_short, set_aside, turn, visit in rows
    ]


def kept_pages(db: Connections, ids: Iterable[int]) -> Iterator[KeptPage]:
    """One at a time, passing over any that is forgotten meanwhile."""
    sql = """select url, inserted_at, listed_title, listed_at, inserted_by, media_type,
        modifications, visit_count, version_id from pages where id = ?"""
    for page_id in ids:
        for url, at, title, title_at, by, media, changes, visits, version in db.rows(sql, page_id):
            yield KeptPage(
                url,
                _moment(at),
                _visits(db, page_id) if visits else [],
                _versions(db, page_id) if version else [],
                *(title, _moment(title_at) if title_at else None, by, media, changes),
            )
