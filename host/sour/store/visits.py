"""Records visits, and the pages that they bring into the library."""

from itertools import groupby
from operator import itemgetter

from sour.conceptualize.arrival import search_words
from sour.conceptualize.versions import Change
from sour.model.kept import LISTED
from sour.model.objects import Reading, identify, url_key
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.versions import keep_reading
from sour_schema.requests import Capture

MOST_RELOADS = 20


def has_visit(db: Connections, uid: str, *, with_content: bool = False) -> bool:
    sql = "select 1 from visits where uid = ? and (sequence >= 0 or not ?)"
    return db.value(sql, uid, with_content) is not None


def recount(db: Connections, page_ids: list[int]) -> None:
    """A page with no visit has not been read, and is dated by its arrival."""
    db.run(
        f"""update pages set (visit_count, last_read, seconds, inserted_at) = (
            select count(*), coalesce(max(at), inserted_at), total(seconds),
                min(coalesce(min(at), inserted_at), inserted_at)
            from visits where page_id = pages.id)
        where id {IN_LIST}""",
        id_list(page_ids),
    )


def _page_id(db: Connections, url: str, capture: Capture, source: str) -> int:
    # What a stranger's directory says of a page's kind gives way to the page itself.
    sql = """select id, iif(inserted_by = 'directory' and version_id is null, '', media_type)
        from pages where url = ?"""
    rows = db.rows(sql, url)
    if rows and (rows[0][1] or not capture.media_type):
        return int(rows[0][0])
    identity, at = identify(url, capture.media_type), stamp(capture.visit.at)
    if rows:  # A history does not say what kind of file a page is.
        sql = "update pages set class = ?, media_type = ? where url = ? returning id"
        return int(db.value(sql, identity.class_, capture.media_type, url))
    return int(
        db.value(
            """insert into pages (url, url_key, host, class, media_type, inserted_by, inserted_at,
            last_read) values (?, ?, ?, ?, ?, ?, ?7, ?7) returning id""",
            *(url, url_key(url), identity.host, identity.class_, capture.media_type, source, at),
        )
    )


def _drop_reload(db: Connections, spare: int, heir: int) -> None:
    db.run("update visits set from_visit_id = ? where from_visit_id = ?", heir, spare)
    db.run("delete from visits where id = ?", spare)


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
        _drop_reload(db, spare, heir)


def drop_spare_reloads(db: Connections, page_id: int) -> None:
    """Another machine may bring back reloads that were dropped, and whose time is counted."""
    rows = db.rows(
        """select id, how = 'reload' and substr(uid, 1, ?) != ? from visits
        where page_id = ? order by at desc, uid""",
        *(len(LISTED), LISTED, page_id),
    )
    for is_reload, run in groupby(rows, key=itemgetter(1)):
        ids = [visit for visit, _ in run]
        for spare in ids[MOST_RELOADS:] if is_reload else ():
            _drop_reload(db, spare, ids[MOST_RELOADS - 1])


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
    recount(db, [page_id])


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
        at = capture.visit.at
        change = keep_reading(db, page_id, reading, at=at, visit_uid=uid, status=capture.status)
    if seen is None or change not in (None, Change.IGNORE):
        note_changes(db, [page_id])
    return change


def record_unread(
    db: Connections, url: str, capture: Capture, reading: Reading | None, *, source: str
) -> Change | None:
    """Store a page and its text with no visit. Its `visit` gives only the time of the text."""
    page_id, change = _page_id(db, url, capture, source), None
    if reading:
        at, uid = capture.visit.at, capture.visit.id
        change = keep_reading(db, page_id, reading, at=at, visit_uid=uid, status=capture.status)
    note_changes(db, [page_id])
    return change


def record_attention(db: Connections, uid: str, seconds: float) -> None:
    latest = db.rows("select id, page_id from visits where uid = ? order by id desc limit 1", uid)
    for visit, page_id in latest:
        db.run("update visits set seconds = max(seconds, ?) where id = ?", seconds, visit)
        recount(db, [page_id])
