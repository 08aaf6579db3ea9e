"""Reads the history databases of the Chromium family, Firefox and Safari."""

import sqlite3
from collections.abc import Iterator
from itertools import chain

from sour.formats.by_url import visited
from sour.formats.entries import Entry, Skipped
from sour.formats.firefox_bookmarks import read_firefox_bookmarks
from sour.formats.moments import WINDOWS_EPOCH_SECONDS
from sour.formats.source import Source
from sour.formats.takeout import PASSED_THROUGH
from sour.model.kept import LISTED

_APPLE_EPOCH_SECONDS = 978_307_200
_LATEST_MS = 5 * 10**12
_MOST_REDIRECTS = 20

# Each gives a visit's id, place, milliseconds, arrival and origin, and whether the person
# only passed through it; then each place's id, URL and title.
_CHROMIUM = (
    f"""select id, url, visit_time / 1000 - {WINDOWS_EPOCH_SECONDS}000,
        case when transition & 0x1000000 then 'history'
            when transition & 255 in (0, 7) then iif(from_visit or not {{opener}}, 'link', 'opener')
            when transition & 255 = 1 then 'typed' when transition & 255 = 2 then 'bookmark'
            when transition & 255 in (5, 9, 10) then 'search'
            when transition & 255 = 8 then 'reload' else 'other' end,
        coalesce(nullif(from_visit, 0), {{opener}}),
        transition & 255 in (3, 4) or (not transition & 0x20000000
            and id in (select from_visit from visits where transition & 0xC0000000))
    from visits""",
    "select id, url, title from urls",
)
_FIREFOX = (
    """select id, place_id, visit_date / 1000,
        case when visit_type in (1, 5, 6) then 'link' when visit_type = 2 then 'typed'
            when visit_type = 3 then 'bookmark' when visit_type = 9 then 'reload' else 'other' end,
        from_visit,
        visit_type in (4, 7, 8)
            or id in (select from_visit from moz_historyvisits where visit_type in (5, 6))
    from moz_historyvisits""",
    "select id, url, title from moz_places",
)
_SAFARI = (
    f"""select id, history_item, cast((visit_time + {_APPLE_EPOCH_SECONDS}) * 1000 as integer),
        'other', null, redirect_destination not null
    from history_visits""",
    """select id, url, (select title from history_visits where history_item = history_items.id
        and title != '' order by visit_time desc) from history_items""",
)


def _queries(db: sqlite3.Connection, tables: set[str]) -> tuple[str, str] | None:
    if {"urls", "visits"} <= tables:
        columns = {name for _, name, *_ in db.execute("pragma table_info(visits)")}
        opener = "coalesce(opener_visit, 0)" if "opener_visit" in columns else "0"
        return _CHROMIUM[0].format(opener=opener), _CHROMIUM[1]
    if "moz_historyvisits" in tables:
        return _FIREFOX
    return _SAFARI if {"history_items", "history_visits"} <= tables else None


def _gather(db: sqlite3.Connection, visits: str, places: str) -> None:
    db.executescript("pragma journal_mode = off; pragma synchronous = off")
    db.execute("create table seen (id integer primary key, place, ms, how, origin, passed)")
    db.execute(f"insert into seen {visits}")
    db.execute("create table seen_places (id integer primary key, url text, title text)")
    db.execute(f"insert into seen_places {places}")
    for _ in range(_MOST_REDIRECTS):
        # The person came to a redirect's end in the way that they came to its start.
        if not db.execute(
            """update seen set how = hop.how, origin = hop.origin
            from seen as hop where hop.id = seen.origin and hop.passed and not seen.passed"""
        ).rowcount:
            break


def _uid(visit: str) -> str:
    """The place comes first, so that the ids arrive in the order of their index."""
    return f"printf('{LISTED}%06x-%x-%x', {visit}.place, {visit}.ms, {visit}.id)"


def _visits(db: sqlite3.Connection, source: Source) -> Iterator[Entry]:
    total, passed = db.execute("select count(*), total(passed) from seen").fetchone()
    rows = db.execute(
        f"""select url, title, {_uid("seen")}, seen.ms, seen.how,
            iif(origin.id is null, null, {_uid("origin")})
        from seen join seen_places on seen_places.id = seen.place
        left join seen as origin on origin.id = seen.origin
        where not seen.passed and url not null
            and typeof(seen.ms) = 'integer' and seen.ms between 1 and {_LATEST_MS}
        order by seen.place, seen.ms"""
    )
    done = 0
    for page in visited(rows):
        done += len(page.visits)
        source.done = done / total
        yield Entry("history", page)
    left_out = {PASSED_THROUGH: passed, "it has no address or no date": total - done - passed}
    yield from (Entry("history", Skipped(why, int(n))) for why, n in left_out.items() if n)


def read_history(
    db: sqlite3.Connection, tables: set[str], source: Source
) -> Iterator[Entry] | None:
    """None if it is no browser's history. It writes to `db`, which must be a copy."""
    queries = _queries(db, tables)
    if not queries:
        return None
    _gather(db, *queries)
    bookmarks = read_firefox_bookmarks(db) if "moz_bookmarks" in tables else ()
    return chain(_visits(db, source), bookmarks)
