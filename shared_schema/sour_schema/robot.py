"""What the robot may be asked to fetch, and what it reports."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sour_schema.requests import QueryText, Request

Depth = Annotated[int, Meta(ge=0, le=10_000)]
PageCount = Annotated[int, Meta(ge=1, le=100_000)]
Delay = Annotated[float, Meta(ge=0, le=3600)]
Reach = Literal["folder", "host", "anywhere"]
CrawlState = Literal["queued", "running", "stopped", "done"]

DEPTH = 25
MAX_PAGES = 5_000
MAX_MEGABYTES = 1_000


class Crawled(Struct):
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    left: int = 0
    """Addresses that were found, and that a limit or a stop kept it from."""
    bytes: int = 0
    reasons: dict[str, int] = {}
    """Why pages were skipped."""
    problems: list[str] = []
    """The first few failures."""
    notices: list[str] = []

    @property
    def pages(self) -> int:
        return self.added + self.changed + self.unchanged


class Crawl(Request[Crawled], tag="crawl"):
    """Follow links from a URL. A crawl of it that was cut off goes on where it stopped."""

    url: str
    depth: Depth = DEPTH
    max_pages: PageCount = MAX_PAGES
    delay: Delay | None = None
    """Seconds between requests. None is 1 for a public site and 0 otherwise."""
    within: Reach = "folder"
    max_megabytes: Annotated[int, Meta(ge=1, le=100_000)] = MAX_MEGABYTES
    browser: bool = False
    """Fetch through the connected browser, with its logins and scripts."""
    forgotten: bool = False
    """Bring back pages that were forgotten."""
    wait: bool = True
    """Answer when the pages can be searched, or else at once."""


class Fetch(Request[Crawled], tag="fetch"):
    """Fill in the text of pages that have none: these, a query's, or with neither all."""

    urls: list[str] = []
    query: QueryText | None = None
    limit: PageCount | None = None
    delay: Delay | None = None
    browser: bool = False


class CrawlStatus(Struct):
    url: str
    state: CrawlState
    at: str
    tally: Crawled


class ListCrawls(Request[list[CrawlStatus]], tag="list_crawls"):
    """The latest first."""


class StopCrawl(Request[None], tag="stop_crawl"):
    url: str


class ResumeCrawl(Request[None], tag="resume_crawl"):
    """In the background, as it was first asked for. One that is done begins again."""

    url: str


class Provenance(Struct):
    """How the robot came by a page."""

    source_url: str
    """Where the crawl began. Empty after `fetch`."""
    found_on: str
    first_at: str
    checked_at: str
    by_browser: bool
    zone: str
    """Of the address that answered: public, private, loopback, link-local or file."""


class GetProvenance(Request[Provenance | None], tag="get_provenance"):
    url: str
