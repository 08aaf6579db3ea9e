"""Keeps the documents that the workers have read."""

from itertools import groupby
from typing import NamedTuple

from sour.conceptualize.versions import Change, judge_change
from sour.model.kept import IMPORT, KeptPage, KeptVisit
from sour.service.capturing import Examined, keep
from sour.service.importing.gate import Gate
from sour.service.importing.listings import Listings
from sour.service.importing.tally import Tally
from sour.store.connections import Connections
from sour.store.merging import merge_pages
from sour.store.pages import ids_by_url
from sour.store.versions import version_of
from sour.store.visits import has_visit


class Read(NamedTuple):
    """A document, after the worker."""

    page: Examined
    tags: tuple[str, ...]


def _as_new_page(page: Examined) -> KeptPage | None:
    """What `keep` would store under a new URL, if it is simply one visit and its text."""
    capture, url, reading = page
    visit = capture.visit
    if not reading or reading.private or visit.via or visit.from_visit:
        return None
    if judge_change(None, reading, status=capture.status, same_visit=False) is not Change.ADD:
        return None
    visits = [KeptVisit(visit.id, visit.at, visit.how, sequence=capture.sequence)]
    versions = [version_of(reading, visit.at, visit.id)]
    return KeptPage(url, visit.at, visits, versions, media_type=capture.media_type)


class Documents:
    def __init__(self, db: Connections, gate: Gate, tally: Tally, listings: Listings) -> None:
        self._db = db
        self._gate = gate
        self._tally = tally
        self._listings = listings

    def _kept(self, read: Read) -> None:
        self._listings.tag(read.page.url, read.tags, read.page.capture.visit.at)
        self._tally.keep(1)

    def _keep_one(self, read: Read) -> None:
        capture, url, reading = read.page
        # A visit that was kept as an address gains its text once the rules let it.
        if has_visit(self._db, capture.visit.id, with_content=reading is not None):
            self._tally.keep(0)
        elif isinstance(why := self._gate.page(KeptPage(url, capture.visit.at), listed=False), str):
            self._tally.skip(why)
        elif (captured := keep(self._db, read.page, IMPORT)).outcome == "skipped":
            self._tally.skip(captured.reason)
        else:
            self._kept(read)

    def keep(self, batch: list[Read]) -> None:
        """Most are new pages that the gate lets through whole, and those are stored together."""
        seen = set(ids_by_url(self._db, (read.page.url for read in batch)))
        pairs: list[tuple[Read, KeptPage | None]] = []
        for read in batch:
            page = None if read.page.url in seen else _as_new_page(read.page)
            seen.add(read.page.url)
            is_whole = page and self._gate.page(page, listed=False) == page
            pairs.append((read, page if is_whole else None))
        for are_new, group in groupby(pairs, key=lambda pair: pair[1] is not None):
            run = [*group]
            if are_new:
                merge_pages(self._db, [page for _, page in run if page], awaited_by=IMPORT)
            for read, _ in run:
                (self._kept if are_new else self._keep_one)(read)
