"""Records visits, and the pages that they bring into the library."""

from sour.conceptualize.arrival import search_words
from sour.conceptualize.versions import Change
from sour.model.objects import Reading, identify, url_key
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour.store.versions import keep_reading
from sour_schema.requests import Capture

MOST_RELOADS = 20


def has_visit(db: Connections, uid: str, *, with_content: bool = False) -> bool:
    sql = "select 1 from visits where uid = ? and (sequence >= 0 or not ?)"
    return db.value(sql, uid, with_content) is not None


def recount(db: Connections, page_id: int) -> None:
    db.run(
        """update pages set (visit_count, last_read, seconds) = (
            select count(*), max(at), total(seconds) from visits where page_id = ?1)
        where id = ?1""",
        page_id,
    )


def _page_id(db: Connections, url: str, capture: Capture, source: str) -> int:
    found: int | None = db.value("select id from pages where url = ?", url)
    if found is None:
        identity, at = identify(url, capture.media_type), stamp(capture.visit.at)
        found = db.run(
            """insert into pages (url, url_key, host, class, media_type, inserted_by, inserted_at,
            last_read) values (?, ?, ?, ?, ?, ?, ?, ?)""",
            *(
                url,
                url_key(url),
                identity.host,
                identity.class_,
                capture.media_type,
                source,
                at,
                at,
            ),
        ).lastrowid
    assert found
    return found


def _drop_spare_reload(db: Connections, page_id: int) -> None:
    """A dashboard may reload itself all year. Of one run of reloads, the last few are kept."""
    latest = db.rows(
        "select id, how, seconds from visits where page_id = ? order by at desc, id desc limit ?",
        page_id,
        MOST_RELOADS + 1,
    )
    if [how for _, how, _ in latest] == ["reload"] * (MOST_RELOADS + 1):
        (heir, _, _), (spare, _, seconds) = latest[-2:]
        db.run("update visits set seconds = seconds + ? where id = ?", seconds, heir)
        db.run("update visits set from_visit_id = ? where from_visit_id = ?", heir, spare)
        db.run("delete from visits where id = ?", spare)


def _add_visit(db: Connections, page_id: int, capture: Capture) -> None:
    visit = capture.visit
    origins = db.rows(
        """select visits.id, page_id, url from visits join pages on pages.id = page_id
        where uid = ? order by visits.id desc limit 1""",
        visit.from_visit,
    )
    origin, origin_page, origin_url = origins[0] if origins else (None, None, None)
    # A page that refreshes itself looks to the browser like a link from itself.
    how = "reload" if origin_page == page_id and visit.how == "link" else visit.how
    followed = how in ("link", "opener")
    db.run(
        """insert into visits (uid, page_id, at, how, from_visit_id, search_words)
        values (?, ?, ?, ?, ?, ?)""",
        *(visit.id, page_id, stamp(visit.at), how, origin),
        search_words(origin_url) if origin_url and followed else None,
    )
    if how == "reload":
        _drop_spare_reload(db, page_id)
    recount(db, page_id)


def record(
    db: Connections, url: str, capture: Capture, reading: Reading | None, *, source: str
) -> Change | None:
    """Store a capture under its canonical URL. Storing it again changes nothing."""
    page_id, uid = _page_id(db, url, capture, source), capture.visit.id
    seen = db.value("select sequence from visits where uid = ? and page_id = ?", uid, page_id)
    if seen is None:
        _add_visit(db, page_id, capture)
    elif seen >= capture.sequence:
        return None
    change = None
    if reading:
        sql = "update visits set sequence = ? where uid = ? and page_id = ?"
        db.run(sql, capture.sequence, uid, page_id)
        at = stamp(capture.visit.at)
        change = keep_reading(db, page_id, reading, at=at, visit_uid=uid, status=capture.status)
    if seen is None or change not in (None, Change.IGNORE):
        note_changes(db, [page_id])
    return change


def record_attention(db: Connections, uid: str, seconds: float) -> None:
    latest = db.rows("select id, page_id from visits where uid = ? order by id desc limit 1", uid)
    for visit, page_id in latest:
        db.run("update visits set seconds = max(seconds, ?) where id = ?", seconds, visit)
        recount(db, page_id)
