"""Refreshes a collection's sources, on request or on its schedule."""

from datetime import UTC, datetime, timedelta
from functools import partial

from msgspec.structs import replace

from sour.index.background import Background
from sour.model.errors import SourError
from sour.service.handlers import Report, chore, task
from sour.service.library import Library
from sour.service.robot.crawler import Crawler
from sour.service.robot.crawling import FETCHING_SHARE, Crawls, catch_up, screen_for, zone_of_start
from sour.store import collections, refreshes, statements
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour_schema.collections import Collection, CollectionSource, Gathered, RefreshCollection
from sour_schema.robot import DEPTH, MAX_PAGES, Crawl, Crawled


class _Gatherer:
    """Keeps a source's statements true to what its crawl finds."""

    def __init__(self, db: Connections, source: CollectionSource) -> None:
        self._db, self._source = db, source

    def _stands(self) -> bool:
        source = self._source
        return bool(statements.get(self._db, CollectionSource, source.collection, source.url))

    def on_start(self, url: str, is_feed: bool) -> None:
        db, source = self._db, self._source
        if not self._stands():
            return
        if is_feed:
            self._source = replace(source, kind="feed")
        elif url == f"{source.url}/":  # It is a folder, and not a page of the folder above.
            self._source = replace(source, url=url)
            statements.remove(db, CollectionSource(source.collection, source.url))
            refreshes.approve(db, url, refreshes.approved_zones(db).get(source.url, ""))
        statements.put(db, self._source)

    def on_page(self, url: str) -> None:
        first, last = collections.span(self._source)
        if not first <= url <= last and self._stands():
            statements.put(self._db, Gathered(self._source.url, url))


def _crawler(library: Library, source: CollectionSource, delay: float | None) -> Crawler:
    """A source keeps the zone that it had when the person approved it."""
    db, url = library.db, source.url
    screen, approved = screen_for(library, url), refreshes.approved_zones(db)
    zone = approved.get(url) or zone_of_start(url)
    if url not in approved and zone != "public":
        message = f"{url} is on this machine or its network, and came from a file or from sync."
        raise SourError("bad_input", f"{message} To fetch it, add it yourself.")
    library.write(lambda: refreshes.approve(db, url, zone))
    depth = 0 if source.kind == "page" else DEPTH if source.depth is None else source.depth
    crawler = Crawler(
        library, Crawl(url, depth, source.max_pages or MAX_PAGES, delay), zone, screen
    )
    gatherer = _Gatherer(db, source)
    crawler.on_start, crawler.on_page = gatherer.on_start, gatherer.on_page
    return crawler


def _add(total: Crawled, part: Crawled) -> None:
    for name in total.__struct_fields__:
        if name != "reasons":
            setattr(total, name, getattr(total, name) + getattr(part, name))
    for reason, count in part.reasons.items():
        total.reasons[reason] = total.reasons.get(reason, 0) + count


def _refresh(
    library: Library,
    name: str,
    sources: list[CollectionSource],
    delay: float | None,
    report: Report,
) -> Crawled:
    """One source's failure does not keep the others from being refreshed."""
    total, db = Crawled(), library.db
    for done, source in enumerate(sources):

        def report_part(part: float, done: int = done) -> None:
            report((done + part) / len(sources))

        try:
            make = partial(_crawler, library, source, delay)
            _add(total, library.chore(Crawls).run(source.url, make, report_part))
        except SourError as error:
            report_part(1)  # Raises if it was this refresh that was stopped.
            _add(total, Crawled(failed=1, problems=[error.message]))
    outcome = f"{total.added:,} new, {total.changed:,} changed, {total.failed:,} failed."
    now = stamp(datetime.now(UTC))
    library.edit(lambda: refreshes.update(db, name, at=now, outcome=outcome, requested=False))
    return total


@task
def refresh_collection(library: Library, request: RefreshCollection, report: Report) -> Crawled:
    db = library.db
    name = collections.collection(db, request.name).name
    if not request.wait:
        library.edit(lambda: refreshes.update(db, name, requested=True))
        return Crawled()
    sources = collections.sources(db, name)
    total = _refresh(library, name, sources, request.delay, lambda p: report(p * FETCHING_SHARE))
    catch_up(library, report)
    return total


@chore
class Schedules(Background):
    """Runs only what the person approved on this machine: the schedule, and each source."""

    def __init__(self, library: Library) -> None:
        super().__init__("collections' schedule")
        self._library = library

    def step(self) -> bool:
        db = self._library.db
        every = statements.every(db, Collection)
        self.longest_sleep = 60 if any(one.every_hours for one in every) else None
        for one in every:
            hours, requested, last, _ = refreshes.of(db, one.name)
            due = hours and stamp(datetime.now(UTC) - timedelta(hours=hours))
            if requested or (due and hours == one.every_hours and (last or "") <= due):
                approved, sources = refreshes.approved_zones(db), collections.sources(db, one.name)
                sources = [source for source in sources if requested or source.url in approved]
                self.busy = True
                try:
                    _refresh(self._library, one.name, sources, None, self.go_on)
                except SourError:
                    if not self._stopping:
                        raise
                return True
        return False
