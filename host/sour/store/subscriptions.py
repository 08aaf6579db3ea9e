"""Keeps the entries of other people's directories, each as a page that was never read."""

from datetime import UTC, datetime

import msgspec

from sour.model.kept import KeptPage
from sour.model.objects import identify
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.merging import merge_pages
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.pages import ids_by_url
from sour_schema.directory import Citation, SubscribedDirectory

DIRECTORY = "directory"
_MEDIA_TYPES = ("", "text/html", "application/pdf", "text/plain", "text/markdown")


def _media_type(citation: Citation) -> str:
    """One that gives a URL with no extension the class that the publisher saw."""
    fitting = (one for one in _MEDIA_TYPES if identify(citation.url, one).class_ == citation.class_)
    return next(fitting, "")


def _add_pages(db: Connections, citations: list[Citation], now: datetime) -> None:
    """A stranger's title never replaces one of the library's own."""
    sql = f"""select url from pages
        where url {IN_LIST} and id not in borrowed_pages"""
    own = set(db.column(sql, id_list(citation.url for citation in citations)))
    new = [
        KeptPage(one.url, now, title=one.title, inserted_by=DIRECTORY, media_type=_media_type(one))
        for one in citations
        if one.url not in own
    ]
    merge_pages(db, new, awaited_by=DIRECTORY)


def replace_listings(db: Connections, url: str, title: str, citations: list[Citation]) -> None:
    now = datetime.now(UTC)
    db.run(
        """insert into directories values (?1, ?2, ?3, ?3, '')
        on conflict do update set (title, tried_at, fetched_at, problem) = (?2, ?3, ?3, '')""",
        *(url, title, stamp(now)),
    )
    before = dict(db.rows("select citation, page_id from listings where directory = ?", url))
    after = {msgspec.json.encode(citation).decode(): citation for citation in citations}
    gone = [(url, before[written]) for written in before.keys() - after]
    db.run_many("delete from listings where directory = ? and page_id = ?", gone)
    new = {written: citation for written, citation in after.items() if written not in before}
    _add_pages(db, [*new.values()], now)
    ids = ids_by_url(db, (citation.url for citation in new.values()))
    rows = [(url, ids[citation.url], written) for written, citation in new.items()]
    db.run_many("insert into listings values (?, ?, ?)", rows)
    note_changes(db, sorted(ids.values()))


def note_failure(db: Connections, url: str, problem: str) -> None:
    """Its entries stay as they were."""
    db.run(
        """insert into directories values (?1, '', ?2, null, ?3)
        on conflict do update set (tried_at, problem) = (?2, ?3)""",
        *(url, stamp(datetime.now(UTC)), problem),
    )


def is_due(db: Connections, url: str) -> bool:
    """A day after it was fetched, and sooner after a failure."""
    sql = """select 1 from directories
        where url = ? and abs(julianday() - julianday(tried_at)) < iif(problem = '', 1, 0.125)"""
    return db.value(sql, url) is None


def state_of(db: Connections, url: str) -> SubscribedDirectory:
    rows = db.rows(
        """select title, (select count(*) from listings where directory = url), fetched_at, problem
        from directories where url = ?""",
        url,
    )
    title, entries, at, problem = rows[0] if rows else ("", 0, None, "")
    return SubscribedDirectory(url, title, entries, at and datetime.fromisoformat(at), problem)


def orphans(db: Connections) -> list[int]:
    """Pages that came with a directory, and that nothing holds any more."""
    return db.column(
        """select id from borrowed_pages
        where not exists (select 1 from listings where page_id = id)"""
    )


def drop_orphans(db: Connections) -> None:
    """It counts as an erasure, which is how the indexes learn of pages that are gone."""
    if ids := orphans(db):
        db.run(f"delete from pages where id {IN_LIST}", id_list(ids))
        db.set_state("erasures", erasures(db) + 1)
