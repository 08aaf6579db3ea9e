"""Fills in the text of pages that a history or a list of bookmarks brought as bare addresses."""

import re
from collections import defaultdict, deque
from itertools import chain, zip_longest
from urllib.parse import urlsplit

from sour.conceptualize.urls import host_of
from sour.model.errors import SourError
from sour.robot.frontier import Lead
from sour.robot.zones import is_local_name
from sour.service.finding import matching_pages
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.service.robot.crawling import FETCHING_SHARE, catch_up
from sour.service.robot.errand import Errand, Visited
from sour.service.robot.outcome import Outcome
from sour.service.robot.screening import Screen
from sour.service.robot.visiting import Visitor
from sour.store import pages, provenance
from sour_schema.robot import Crawled, Fetch

_HOME = re.compile(r"/(?:(?:index|default|home)(?:\.\w+)?/?)?", re.IGNORECASE)


def _leads_home(asked: str, ended: str) -> bool:
    """Many sites send there whoever asks for a page that is gone."""
    first, last = urlsplit(asked), urlsplit(ended)
    if first.path == last.path or _HOME.fullmatch(first.path):
        return bool(first.query and not last.query and _HOME.fullmatch(last.path))
    return last.path == "/"


def _in_turns(urls: list[str]) -> list[str]:
    """One of each site after another, so that the pauses between requests overlap."""
    by_host = defaultdict(list)
    for url in urls:
        by_host[host_of(url)].append(url)
    return [*filter(None, chain(*zip_longest(*by_host.values())))]


class _Filler(Errand):
    def __init__(self, library: Library, request: Fetch, urls: list[str]) -> None:
        screen = Screen(library.db)
        visitor = Visitor(library, screen, request.delay, request.browser)
        super().__init__(library, screen, visitor, Crawled(left=len(urls)))
        self._waiting, self._named = deque(_in_turns(urls)), bool(request.urls)

    def next_lead(self, under_way: int) -> Lead | None:
        return Lead(self._waiting.popleft(), 1, "", "public") if self._waiting else None

    def visit(self, lead: Lead) -> Outcome:
        """An old name may have changed hands, so only a plainly local one may be local."""
        if why := self.screen.refusal(lead.url):
            return Outcome(lead.url, lead.zone, skipped=why)
        if self._named or is_local_name(host_of(lead.url)):
            zone = self.visitor.manners.fetcher.zone_of(lead.url)
            lead = lead._replace(zone=zone if self._named or zone != "link-local" else "public")
        return self.visitor.visit(lead, None)

    def store(self, batch: list[Visited], under_way: int) -> None:
        for lead, result in batch:
            if isinstance(result, SourError):
                if result.code == "no_browser":
                    raise result
                self.fail(result)
            elif _leads_home(lead.url, result.url):
                self.skip("it now leads to a home page")
            elif pages.page_by_url(self.library.db, lead.url):
                # The text belongs to the address that was read, wherever that leads today.
                result.page = result.page and result.page._replace(url=lead.url)
                result.url = lead.url
                self.keep(result)
        self.tally.left = len(self._waiting) + under_way


@task
def fetch(library: Library, request: Fetch, report: Report) -> Crawled:
    urls = [library.page(url).url for url in request.urls]
    if request.query is not None or not urls:
        bare = provenance.without_text(library.db)
        ids = bare if request.query is None else matching_pages(library, request.query)
        urls += [bare[page] for page in ids if page in bare]
    urls = list(dict.fromkeys(urls))[: request.limit]
    filler = _Filler(library, request, urls)
    filler.work(lambda part: report(part * FETCHING_SHARE), len(urls))
    catch_up(library, report)
    return filler.tally
