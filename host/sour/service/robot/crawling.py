"""Starts, lists and stops crawls, and runs those that nobody waits for."""

import contextlib
import threading
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from sour.conceptualize.urls import canonical_url, host_of
from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.folders import folder_of
from sour.robot import files
from sour.robot.fetcher import Fetcher
from sour.robot.zones import Zone, is_local_name
from sour.service.handlers import Report, change, chore, question, task
from sour.service.library import Library
from sour.service.robot.crawler import Crawler
from sour.service.robot.screening import Screen
from sour.store import crawls, provenance
from sour_schema.robot import (
    Crawl,
    Crawled,
    CrawlState,
    CrawlStatus,
    GetProvenance,
    ListCrawls,
    Provenance,
    ResumeCrawl,
    StopCrawl,
)

FETCHING_SHARE = 0.7
"""Of the progress shown. The rest is indexing."""


def start_url(written: str) -> str:
    url = canonical_url(written)
    if url.startswith("file:"):
        if not (path := files.path_of(url)).exists():
            fix = "Give a folder's path, or a URL that begins with https:// or http://."
            raise SourError("bad_input", f"{path} does not exist. {fix}")
        return files.url_of(path)
    if not url.startswith("http"):
        raise SourError("bad_input", f"{url[:80]} cannot be crawled. Give an http or https URL.")
    return url


def zone_of_start(url: str) -> Zone:
    return "file" if url.startswith("file:") else Fetcher().zone_of(url)


def screen_for(library: Library, start: str, *, revives: bool = False) -> Screen:
    """Raises if the rules do not let the start be fetched."""
    screen = Screen(library.db, named=start, revives=revives)
    if why := screen.refusal(start):
        raise SourError("bad_input", f"{start} is not fetched: {why}. See `sour rules`.")
    return screen


@chore
class Crawls(Background):
    """Knows every crawl that is running. Its own go on by themselves after a restart."""

    def __init__(self, library: Library) -> None:
        super().__init__("robot's journal")
        self._library = library
        self.running: dict[str, threading.Event] = {}
        """By where it began, each with the signal that stops it."""

    def run(self, url: str, make: Callable[[], Crawler], report: Report) -> Crawled:
        library, stop = self._library, threading.Event()
        if self.running.setdefault(url, stop) is not stop:
            raise SourError("busy", f"{url} is being crawled already. See `sour crawl`.")

        def watch(part: float) -> None:
            if stop.is_set() or self._stopping:
                raise SourError("unavailable", "The crawl was stopped. Run it again to go on.")
            report(part)

        state: CrawlState = "stopped"
        try:
            crawler = make()
            state = "done" if crawler.run(watch) else "stopped"
            return crawler.tally
        except SourError as error:
            if not (stop.is_set() or self._stopping):
                library.write(partial(crawls.note_problem, library.db, url, error.message))
            raise
        finally:
            try:
                if not self._stopping:
                    library.write(lambda: crawls.set_state(library.db, url, state))
            finally:
                del self.running[url]
            library.changed()

    def run_named(self, request: Crawl, report: Report) -> Crawled:
        library, url = self._library, request.url

        def make() -> Crawler:
            screen = screen_for(library, url, revives=request.forgotten)
            return Crawler(library, request, zone_of_start(url), screen)

        return self.run(url, make, report)

    def step(self) -> bool:
        for request in crawls.waiting(self._library.db):
            if request.url not in self.running:
                self.busy = True
                with contextlib.suppress(SourError):  # It is in the journal.
                    self.run_named(request, lambda _: None)
                return True
        return False


@task
def crawl(library: Library, request: Crawl, report: Report) -> Crawled:
    request = replace(request, url=start_url(request.url))
    robot, url = library.chore(Crawls), request.url
    if not request.wait:
        screen_for(library, url)
        if url not in robot.running:
            library.edit(lambda: crawls.begin(library.db, request, folder_of(url), "queued"))
        return Crawled()
    with library.indexer.importing() if _is_quick(request) else contextlib.nullcontext():
        tally = robot.run_named(request, lambda part: report(part * FETCHING_SHARE))
    catch_up(library, report)
    return tally


def _is_quick(request: Crawl) -> bool:
    """A slow crawl's pages are indexed as they come, and a quick one's together at the end."""
    is_local = request.url.startswith("file:") or is_local_name(host_of(request.url))
    return not request.browser and (is_local if request.delay is None else request.delay == 0)


def catch_up(library: Library, report: Report) -> None:
    library.catch_up(lambda part: report(FETCHING_SHARE + (1 - FETCHING_SHARE) * part))


@question
def list_crawls(library: Library, request: ListCrawls) -> list[CrawlStatus]:
    running = library.chore(Crawls).running
    found = crawls.every(library.db)
    return [replace(one, state="running") if one.url in running else one for one in found]


@change
def stop_crawl(library: Library, request: StopCrawl) -> None:
    url = canonical_url(request.url)
    if stop := library.chore(Crawls).running.get(url):
        stop.set()
    elif url not in [one.url for one in crawls.waiting(library.db)]:
        raise SourError("not_found", f"{url} is not being crawled. `sour crawl` lists what is.")
    library.edit(lambda: crawls.set_state(library.db, url, "stopped"))


@change
def resume_crawl(library: Library, request: ResumeCrawl) -> None:
    asked = crawls.request_for(library.db, canonical_url(request.url))
    if not asked:
        raise SourError("not_found", f"{request.url[:80]} was not crawled. Begin a crawl of it.")
    library.answer(replace(asked, wait=False, forgotten=False))


@question
def get_provenance(library: Library, request: GetProvenance) -> Provenance | None:
    return provenance.of(library.db, library.page(request.url).id)
