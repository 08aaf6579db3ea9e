"""The sidebar's "you are here", and its offer to index the site."""

import contextlib
from typing import NamedTuple

from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.folders import folder_of
from sour.model.navigation import BITS
from sour.service.handlers import chore
from sour.service.library import Library
from sour.service.structure import line_to, structure_of
from sour.store import pages, provenance
from sour_schema.robot import CrawlStatus, ListCrawls
from sour_schema.structure import BookPage, EdgeType

_MOST_PAGES = 5_000
_LEAST_PAGES = 3
_PATIENCE_SECONDS = 0.1
_STEP_BITS = sum(bit for (_, way), bit in BITS.items() if way != "up")


class Place(NamedTuple):
    line: list[BookPage]
    """From the book's root down to the page."""
    number: int
    pages: int
    neighbours: dict[EdgeType, BookPage]


class Here(NamedTuple):
    place: Place | None
    crawl: CrawlStatus | None
    """One under way that takes this page in."""
    is_crawled: bool


def _place(library: Library, url: str) -> Place | None:
    with contextlib.suppress(SourError):
        book = structure_of(library, url, _MOST_PAGES)
        line, by_url = line_to(book, url), {page.url: page for page in book.pages}
        steps = [edge for edge in book.edges if edge.type in ("next", "prev")]
        if len(book.pages) >= _LEAST_PAGES and steps:
            own = {
                e.type: by_url[e.target]
                for e in steps
                if e.source == line[-1].url and e.target in by_url
            }
            return Place(line, book.order.index(line[-1].url) + 1, len(book.order), own)
    return None


@chore
class Places(Background):
    """A large book takes a while to order, so the sidebar shows first and is told afterwards."""

    def __init__(self, library: Library) -> None:
        super().__init__("sidebar's books")
        self._library = library
        self._asked: list[str] = []
        self._found: dict[str, Place | None] = {}
        self._late: set[str] = set()

    def step(self) -> bool:
        if self._asked:
            url, self._asked = self._asked[-1], []
            before, place = self._found.get(url), _place(self._library, url)
            self._found = {url: place}
            if url in self._late and place != before:
                self._library.changed()
            self._late.clear()
        return bool(self._asked)

    def of(self, url: str) -> Place | None:
        before = self._found
        self._asked.append(url)
        if not self.wait_until(lambda: self._found is not before, _PATIENCE_SECONDS):
            self._late.add(url)
        return self._found.get(url)


def here(library: Library, page: pages.Page) -> Here:
    db = library.db
    is_crawled = provenance.of(db, page.id) is not None
    has_steps = is_crawled or any(one.hints & _STEP_BITS for one in pages.references_of(db, page))
    under_way = [
        crawl
        for crawl in library.answer(ListCrawls())
        if crawl.state in ("queued", "running") and page.url.startswith(folder_of(crawl.url))
    ]
    place = library.chore(Places).of(page.url) if has_steps else None
    return Here(place, next(iter(under_way), None), is_crawled)
