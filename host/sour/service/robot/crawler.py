"""One crawl: follows links within its bounds, and writes down how far it has come."""

from collections.abc import Callable

from sour.conceptualize.urls import host_of
from sour.model.errors import SourError
from sour.model.folders import folder_of
from sour.robot.addresses import NO_TEXT
from sour.robot.frontier import Frontier, Lead, Role, Scope, starting_folder
from sour.robot.lists import web_urls
from sour.robot.manners import Closed
from sour.robot.traps import COPY, TRAP, Traps
from sour.robot.zones import Zone
from sour.service.handlers import Report
from sour.service.library import Library
from sour.service.robot.errand import Errand, Visited
from sour.service.robot.outcome import Outcome
from sour.service.robot.screening import Screen
from sour.service.robot.visiting import Visitor
from sour.store import crawls
from sour_schema.robot import Crawl

_MOST_SITEMAPS = 50
_TRIES_A_PAGE = 5
"""A site of dead links and refusals ends too."""


class Crawler(Errand):
    def __init__(self, library: Library, request: Crawl, zone: Zone, screen: Screen) -> None:
        db, folder = library.db, folder_of(request.url)
        self._request = request
        self._journal = library.write(lambda: crawls.begin(db, request, folder, "running"))
        visitor = Visitor(library, screen, request.delay, request.browser)
        super().__init__(library, screen, visitor, self._journal.tally)
        self.tally.notices.clear()
        self._scope = Scope(self._journal.folder, request.within)
        rows = crawls.frontier(db, self._journal.id)
        self._frontier = Frontier((Lead(*lead), done) for *lead, done in rows)
        if not rows:
            self._frontier.add(Lead(request.url, 0, "", zone))
        self._traps = Traps()
        self._tries = self._sitemaps = self._put_off = 0
        self.on_start: Callable[[str, bool], None] = lambda url, is_feed: None
        self.on_page: Callable[[str], None] = lambda url: None

    def _limit(self, under_way: int = 0) -> str | None:
        request = self._request
        if self.tally.pages + under_way >= request.max_pages:
            return f"{request.max_pages:,} pages (--max-pages)"
        if self._tries >= 100 + _TRIES_A_PAGE * request.max_pages:
            return f"{self._tries:,} requests (--max-pages)"
        if self.tally.bytes >= request.max_megabytes << 20:
            return f"{request.max_megabytes:,} MiB (--max-megabytes)"
        return None

    def next_lead(self, under_way: int) -> Lead | None:
        while self._frontier.waiting and not self._limit(under_way):
            lead = self._frontier.waiting.popleft()
            if not self._traps.is_exhausted(lead.url):
                self._tries += 1
                return lead
            self.skip(TRAP)
            self._frontier.done.append(lead.url)
        return None

    def visit(self, lead: Lead) -> Outcome:
        outcome = self.visitor.visit(lead, self._scope)
        is_start = lead.url == self._request.url
        if is_start and outcome.zone != "file" and self._request.depth and outcome.is_page:
            named = self.visitor.manners.sitemaps(outcome.url, outcome.zone)
            outcome.sitemaps = web_urls(outcome.url, [*named])
        return outcome

    def _meet(self, urls: list[str], depth: int, on: Outcome, role: Role = "page") -> None:
        frontier = self._frontier
        for url in urls if depth <= self._request.depth else ():
            url = url if self._request.browser else url.partition("#")[0]
            if url in frontier.seen:
                continue
            frontier.seen.add(url)
            if role == "page" and not self._scope.holds(url):
                continue
            why = self.screen.refusal(url) or (TRAP if self._traps.is_endless(url) else None)
            if not why:
                frontier.add(Lead(url, depth, on.url, on.zone, role))
            elif why != NO_TEXT:
                self.skip(why)

    def _meet_sitemaps(self, urls: list[str], on: Outcome) -> None:
        for url in urls:
            is_new = url not in self._frontier.seen and self._sitemaps < _MOST_SITEMAPS
            if is_new and host_of(url) == host_of(self._scope.folder):
                self._sitemaps += 1
                self._frontier.add(Lead(url, 0, "", on.zone, "sitemap"))

    def _start(self, outcome: Outcome) -> None:
        """The bounds are those of where the first address leads."""
        if outcome.skipped and not outcome.links:
            message = f"{outcome.url} was not fetched, because {outcome.skipped}."
            raise SourError("bad_input", message)
        folder = starting_folder(self._request.url, outcome.url, outcome.links)
        self._scope = self._scope._replace(folder=folder)
        self._journal = self._journal._replace(folder=self._scope.folder)
        self.on_start(outcome.url, bool(outcome.listing and outcome.listing.is_feed))

    def _take(self, lead: Lead, outcome: Outcome) -> None:
        is_start = lead.url == self._request.url
        if is_start:
            self._start(outcome)
        if outcome.url != lead.url and not outcome.skipped:
            if outcome.url in self._frontier.seen and self._scope.holds(outcome.url):
                return  # It has a turn of its own.
            self._frontier.add(lead._replace(url=outcome.url), waits=False)
        if listing := outcome.listing:
            self._meet_sitemaps(listing.sitemaps, outcome)
            if listing.is_feed and is_start:
                self._meet(listing.pages, self._request.depth, outcome, "entry")
            else:
                self._meet(listing.pages, lead.depth + (outcome.zone != "file"), outcome)
        if listing or lead.is_sitemap:
            return
        # Unchanged pages count too, or each refresh would go further into a trap.
        is_copy = outcome.text and self._traps.is_copy(outcome.url, lead.found_on, outcome.text)
        if is_copy and not outcome.is_unchanged:
            self.skip(COPY)
            return
        found_on = "" if self.screen.is_forgotten(lead.found_on) else lead.found_on
        if self.keep(outcome, self._request.url, found_on):
            self.on_page(outcome.url)
        if not self.screen.is_forgotten(outcome.url):
            self._meet(outcome.links, lead.depth + 1, outcome)
        self._meet_sitemaps(outcome.sitemaps, outcome)

    def store(self, batch: list[Visited], under_way: int) -> None:
        db, frontier = self.library.db, self._frontier
        if not crawls.exists(db, self._journal.id):
            raise SourError("not_found", "The crawl ended, because its start was forgotten.")
        for lead, result in batch:
            if isinstance(result, Outcome):
                self._take(lead, result)
            elif lead.url == self._request.url or result.code == "no_browser":
                raise result
            elif isinstance(result, Closed):
                self._put_off += 1
                self.tally.notices[:] = [result.message]
                continue
            elif not lead.is_sitemap:
                self.fail(result)
            frontier.done.append(lead.url)
        self.tally.left = len(frontier.waiting) + under_way + self._put_off
        found = [lead for lead in frontier.found if not self.screen.is_forgotten(lead.url)]
        crawls.advance(db, self._journal, found, frontier.done)
        frontier.found, frontier.done = [], []

    def run(self, report: Report) -> bool:
        """False if a site put some of it off, so that it can go on another time."""
        self.work(report, self._request.max_pages)
        self.tally.left = self._put_off + sum(not one.is_sitemap for one in self._frontier.waiting)
        if self.tally.left and (limit := self._limit()):
            self.tally.notices.append(f"It stopped at its limit of {limit}.")
        self.library.write(lambda: crawls.advance(self.library.db, self._journal, [], []))
        return not self._put_off
