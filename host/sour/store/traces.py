"""Reads and merges how pages came: their redirects, their pings and the robot's provenance.

As in `merging`, the order of arrival does not matter.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from sour.model.kept import KeptPage, KeptPing, KeptProvenance, KeptRedirect, Traces, hex_key
from sour.store import redirects, tombstones
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp

_PAGES_A_READ = 32
_moment = datetime.fromisoformat


def _redirects(db: Connections, page_id: int) -> list[KeptRedirect]:
    rows = db.rows(
        """select source_key, uid from redirects join visits on visits.id = visit_id
        where redirects.page_id = ? order by source_key""",
        page_id,
    )
    sites = "select site_key from redirect_sites where source_key = ? order by 1"
    return [
        KeptRedirect(hex_key(key), [*map(hex_key, db.column(sites, key))], visit)
        for key, visit in rows
    ]


def _ping(db: Connections, page_id: int) -> KeptPing | None:
    sql = "select vocabularies, updated, digest, private from pings where page_id = ?"
    for names, updated, digest, private in db.rows(sql, page_id):
        return KeptPing(names.split(), _moment(updated), digest, bool(private))
    return None


def _provenance(db: Connections, page_id: int) -> KeptProvenance | None:
    sql = """select first_at, checked_at, zone, text_digest, source_url, found_on, by_browser
        from provenance where page_id = ?"""
    for first, checked, zone, text, source, found_on, by_browser in db.rows(sql, page_id):
        return KeptProvenance(
            _moment(first), _moment(checked), zone, text.hex(), source, found_on, bool(by_browser)
        )
    return None


def with_traces(
    db: Connections, pages: Iterator[KeptPage], *, pings: bool = True
) -> Iterator[KeptPage]:
    sql = f"""select url, id from pages where url {IN_LIST}
        and (exists (select 1 from redirects where page_id = pages.id)
            or id in (select page_id from pings) or id in (select page_id from provenance))"""
    while batch := list(islice(pages, _PAGES_A_READ)):
        ids = dict(db.rows(sql, id_list(page.url for page in batch)))
        for page in batch:
            if page_id := ids.get(page.url):
                ping = _ping(db, page_id) if pings else None
                traces = Traces(_redirects(db, page_id), ping, _provenance(db, page_id))
                page.traces = None if traces == Traces() else traces
            yield page


def _merge_redirect(db: Connections, url: str, redirect: KeptRedirect) -> None:
    """It goes with its visit, and with a forgotten source."""
    keys = [int(key, 16) for key in (redirect.source, *redirect.sites)]
    sql = "select at from visits join pages on pages.id = page_id where uid = ? and url = ?"
    for at in map(_moment, db.column(sql, redirect.visit, url)):
        if not tombstones.covers(db, keys, at):
            redirects.put(db, keys, url, redirect.visit, at)


def _merge_ping(db: Connections, url: str, ping: KeptPing) -> None:
    """One that was fetched outranks one that a list named."""
    db.run(
        """insert into pings select id, ?2, ?3, ?4, ?5 from pages where url = ?1
        on conflict do update set (vocabularies, updated, digest, private) = (?2, ?3, ?4, ?5)
        where (?4 != '', ?3) > (digest != '', updated)""",
        *(url, " ".join(ping.vocabularies), stamp(ping.updated), ping.digest, ping.private),
    )


def _merge_provenance(db: Connections, url: str, came: KeptProvenance) -> None:
    """The first source and the last fetch win. It goes with the text that it tells of."""
    db.run(
        """insert into provenance select pages.id, url_key, ?2, ?3, ?4, ?5, ?6, ?7, digest, '', ''
        from pages join versions on page_id = pages.id where url = ?1 and digest = ?8
        on conflict do update set (first_at, source_url, found_on) = (
            select ?4, ?2, ?3 union select first_at, source_url, found_on order by 1, 2, 3 limit 1),
        (checked_at, by_browser, zone, text_digest, etag, last_modified) = (
            select ?5, ?6, ?7, ?8, iif(text_digest = ?8, etag, ''),
                iif(text_digest = ?8, last_modified, '')
            union select checked_at, by_browser, zone, text_digest, etag, last_modified
            order by 1 desc, 2 desc, 3, 4 limit 1)""",
        *(url, came.source_url, came.found_on, stamp(came.first_at), stamp(came.checked_at)),
        *(came.by_browser, came.zone, bytes.fromhex(came.text_digest)),
    )


def merge_traces(db: Connections, pages: Iterable[KeptPage]) -> None:
    """Call it once the pages are stored."""
    for page in pages:
        if traces := page.traces:
            for redirect in traces.redirects:
                _merge_redirect(db, page.url, redirect)
            if traces.ping:
                _merge_ping(db, page.url, traces.ping)
            if traces.provenance:
                _merge_provenance(db, page.url, traces.provenance)
