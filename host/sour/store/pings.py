"""The documents that were pinged. Each is a page, and is forgotten as one."""

from datetime import datetime

from sour.model.objects import url_key
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour_schema.pings import PingedDocument, Vocabulary

_SELECT = "select url, vocabularies, updated from pings join pages on pages.id = page_id"


def _documents(db: Connections, rest: str, *values: object) -> list[PingedDocument]:
    return [
        PingedDocument(url, names.split(), datetime.fromisoformat(updated))
        for url, names, updated in db.rows(f"{_SELECT} {rest}", *values)
    ]


def note_fetched(
    db: Connections, found: PingedDocument, digest: str, *, private: bool
) -> PingedDocument:
    """A document that has not changed keeps its time."""
    db.run(
        """insert into pings select id, ?2, ?3, ?4, ?5 from pages where url = ?1
        on conflict do update set (vocabularies, updated, digest, private)
            = (?2, iif(digest = ?4, updated, ?3), ?4, ?5)""",
        *(found.url, " ".join(found.vocabularies), stamp(found.updated), digest, private),
    )
    return _documents(db, "where url = ?", found.url)[0]


def note_listed(db: Connections, listed: PingedDocument, *, private: bool) -> bool:
    """True if it is news. What was fetched here outranks what a list says."""
    return bool(
        db.run(
            """insert into pings select id, ?2, ?3, '', ?4 from pages where url = ?1
            on conflict do update set (vocabularies, updated) = (?2, ?3)
            where digest = '' and updated < ?3""",
            *(listed.url, " ".join(listed.vocabularies), stamp(listed.updated), private),
        ).rowcount
    )


def drop(db: Connections, url: str) -> None:
    db.run("delete from pings where page_id = (select id from pages where url = ?)", url)


def latest(
    db: Connections,
    since: datetime | None,
    vocabulary: Vocabulary | None,
    limit: int,
    *,
    with_private: bool,
) -> list[PingedDocument]:
    return _documents(
        db,
        """where updated >= ? and instr(vocabularies, ?) and private <= ?
        order by updated desc, page_id desc limit ?""",
        *(stamp(since) if since else "", vocabulary or "", with_private, limit),
    )


def citing(db: Connections, url: str) -> list[int]:
    """The latest pinged documents that link to a URL."""
    sql = """select page_id from citations cross join pings using (page_id)
        where target_key = ? order by page_id desc limit 10"""
    return db.column(sql, url_key(url))
