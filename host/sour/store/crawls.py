"""Crawls, with the frontier of each unfinished one, so that it can go on after a kill."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec

from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour_schema.robot import Crawl, Crawled, CrawlState, CrawlStatus

_FINISHED_KEPT = 50


class Journal(NamedTuple):
    id: int
    folder: str
    tally: Crawled


def _tally(text: str) -> Crawled:
    return msgspec.json.decode(text, type=Crawled)


def begin(db: Connections, request: Crawl, folder: str, state: CrawlState) -> Journal:
    """An unfinished crawl of the same URL goes on, unless it was to go elsewhere."""
    db.run(
        """delete from crawls where url = ? and (state = 'done'
        or json_extract(request, '$.depth', '$.within', '$.browser') != ?)""",
        request.url,
        msgspec.json.encode((request.depth, request.within, request.browser)).decode(),
    )
    number, folder, tally = db.rows(
        """insert into crawls (url, folder, request, in_background, state, at)
        values (?1, ?2, ?3, ?4, ?5, ?6)
        on conflict do update set (request, in_background, state, at) = (?3, ?4, ?5, ?6)
        returning id, folder, tally""",
        *(request.url, folder, msgspec.json.encode(request).decode(), not request.wait, state),
        stamp(datetime.now(UTC)),
    )[0]
    return Journal(number, folder, _tally(tally))


def frontier(db: Connections, crawl: int) -> list[Any]:
    """Each lead, with whether it is done."""
    sql = """select url, depth, found_on, zone, role, done from frontier
        where crawl_id = ? order by number"""
    return db.rows(sql, crawl)


def exists(db: Connections, crawl: int) -> bool:
    return db.value("select 1 from crawls where id = ?", crawl) is not None


def advance(
    db: Connections, journal: Journal, found: Iterable[Sequence[object]], done: list[str]
) -> None:
    """The failures are left out, since they name pages that may be forgotten."""
    tally = msgspec.structs.replace(journal.tally, problems=[])
    sql = "update crawls set folder = ?, tally = ? where id = ?"
    db.run(sql, journal.folder, msgspec.json.encode(tally).decode(), journal.id)
    db.run_many(
        """insert or ignore into frontier (crawl_id, url, depth, found_on, zone, role)
        values (?, ?, ?, ?, ?, ?)""",
        [(journal.id, *lead) for lead in found],
    )
    sql = f"update frontier set done = 1 where crawl_id = ? and url {IN_LIST}"
    db.run(sql, journal.id, id_list(done))


def set_state(db: Connections, url: str, state: CrawlState) -> None:
    db.run("update crawls set state = ? where url = ?", state, url)
    db.run("delete from frontier where crawl_id in (select id from crawls where state = 'done')")
    db.run(
        """delete from crawls where id in (
            select id from crawls where state = 'done' order by at desc limit -1 offset ?)""",
        _FINISHED_KEPT,
    )


def note_problem(db: Connections, url: str, problem: str) -> None:
    sql = "update crawls set tally = json_set(tally, '$.notices', json_array(?)) where url = ?"
    db.run(sql, problem, url)


def request_for(db: Connections, url: str) -> Crawl | None:
    found = db.value("select request from crawls where url = ?", url)
    return msgspec.json.decode(found, type=Crawl) if found else None


def waiting(db: Connections) -> list[Crawl]:
    """Those that are to run in the background, and any that a kill cut off there."""
    sql = """select request from crawls where in_background and state in ('queued', 'running')
        order by at"""
    return [msgspec.json.decode(request, type=Crawl) for request in db.column(sql)]


def every(db: Connections) -> list[CrawlStatus]:
    """One that a client waits for shows as stopped: only the daemon knows that it runs."""
    rows = db.rows(
        """select url, iif(state = 'running' and not in_background, 'stopped', state), at, tally
        from crawls order by at desc"""
    )
    return [CrawlStatus(url, state, at, _tally(tally)) for url, state, at, tally in rows]


def forget(db: Connections, is_forgotten: Callable[[str], bool]) -> bool:
    """Take URLs out of all that the robot keeps. True if it held any."""
    held = db.run(
        """delete from provenance where not exists (
            select 1 from versions where page_id = provenance.page_id and digest = text_digest)"""
    ).rowcount
    held += db.run(  # A notice may name any address.
        """update crawls set tally = json_remove(tally, '$.notices')
        where json_array_length(tally, '$.notices')"""
    ).rowcount
    for table, column, deed in (
        ("crawls", "url", "delete from crawls"),
        ("crawls", "folder", "delete from crawls"),
        ("frontier", "url", "delete from frontier"),
        ("frontier", "found_on", "update frontier set found_on = ''"),
        ("provenance", "source_url", "update provenance set source_url = ''"),
        ("provenance", "found_on", "update provenance set found_on = ''"),
        ("approved_sources", "url", "delete from approved_sources"),
    ):
        urls = db.column(f"select distinct {column} from {table} where {column} != ''")
        if gone := [*filter(is_forgotten, urls)]:
            held += db.run(f"{deed} where {column} {IN_LIST}", id_list(gone)).rowcount
    return held > 0
