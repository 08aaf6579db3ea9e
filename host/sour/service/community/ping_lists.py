"""Lists the pinged documents, and takes in other services' lists."""

import contextlib
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sour.conceptualize.urls import canonical_url
from sour.formats.ping_lists import MOST_BYTES, read_list
from sour.model.errors import SourError
from sour.model.kept import KeptPage
from sour.query.dates import parse_time
from sour.robot.publicity import looks_public
from sour.robot.zones import Zone
from sour.service.community.pinging import PING, Pinger, pinger, sorted_out, strangers_zone
from sour.service.handlers import Report, question, task
from sour.service.library import Library
from sour.store import pings
from sour.store.connections import Connections
from sour.store.merging import merge_pages
from sour.store.packing import stamp
from sour.store.pages import ids_by_url
from sour_schema.pings import Discarded, ImportPings, ListPings, PingedDocument, PingsImported

_A_COMMIT = 1_000
_EARLIEST = datetime(1990, 1, 1, tzinfo=UTC)


@question
def list_pings(library: Library, request: ListPings) -> list[PingedDocument]:
    since = None if request.since is None else parse_time(request.since)
    shown = not request.for_outside or strangers_zone(library) != "public"
    return pings.latest(library.db, since, request.vocabulary, request.limit, with_private=shown)


def _load(library: Library, work: Pinger, source: str) -> tuple[bytes, Zone]:
    """The list, and where its addresses may lead."""
    if source.startswith(("http://", "https://")):
        answer = work.fetcher.get(source, work.fetcher.zone_of(source), most_bytes=MOST_BYTES)
        if answer.status != 200:
            raise SourError("not_found", f"{source[:80]} answers {answer.status}. Check it.")
        return answer.body, answer.zone
    path = Path(source)
    with contextlib.suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size > MOST_BYTES:
            raise SourError("too_large", f"A list may have {MOST_BYTES >> 20} MiB. Split it.")
        if path.is_file():
            return path.read_bytes(), strangers_zone(library)
    raise SourError("not_found", f"Cannot read {source[-200:]}. Give a file or a URL.")


def _admitted(work: Pinger, listed: PingedDocument, zone: Zone) -> PingedDocument | Discarded:
    try:
        url = canonical_url(listed.url)
    except SourError:
        url = ""
    if not url.startswith(("http://", "https://")):
        return Discarded(listed.url[:200], "it is not on the web")
    if zone == "public" and not looks_public(url):
        return Discarded(url, "it is not a public address")
    if not listed.vocabularies:
        return Discarded(url, "it uses none of FOAF, DOAP and SIOC")
    if work.objection(url):
        return Discarded(url, "your rules keep it out, or you asked to forget it")
    updated = min(max(listed.updated, _EARLIEST), datetime.now(UTC))
    return PingedDocument(url, list(dict.fromkeys(listed.vocabularies)), updated)


def _believe(db: Connections, documents: list[PingedDocument]) -> int:
    stored, now = ids_by_url(db, (one.url for one in documents)), datetime.now(UTC)
    new = [KeptPage(one.url, now, inserted_by=PING) for one in documents if one.url not in stored]
    merge_pages(db, new, awaited_by=PING)
    return sum(pings.note_listed(db, one, private=not looks_public(one.url)) for one in documents)


@task
def import_pings(library: Library, request: ImportPings, report: Report) -> PingsImported:
    db, start = library.db, datetime.fromisoformat(stamp(datetime.now(UTC)))
    with pinger(library, by_stranger=True) as work:
        data, zone = _load(library, work, request.source)
        listed = sorted_out([_admitted(work, one, zone) for one in read_list(data, request.source)])
        result, step = PingsImported(0, 0, listed.discarded), 1 if request.fetch else _A_COMMIT
        for done in range(0, len(listed.kept), step):
            report(done / len(listed.kept))
            batch = listed.kept[done : done + step]
            if request.fetch:
                fetched = sorted_out(work.attempt(batch[0].url, zone, follow=False))
                result.discarded += fetched.discarded
                batch, added = fetched.kept, sum(one.updated >= start for one in fetched.kept)
            else:
                added = library.edit(partial(_believe, db, batch))
            result.added, result.known = result.added + added, result.known + len(batch) - added
    return result
