"""The addresses that a crawl has met, and which it goes to next: the nearest first."""

from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from sour.model.folders import as_folder, folder_of
from sour.robot.zones import Zone
from sour_schema.robot import Reach

_MOST_LEADS = 500_000
Role = Literal["page", "sitemap", "entry"]
"""A feed's entry is fetched wherever it is, and leads no further."""


class Lead(NamedTuple):
    url: str
    depth: int
    found_on: str
    zone: Zone
    """Of the page that it was found on, which says where it may go."""
    role: Role = "page"

    @property
    def is_sitemap(self) -> bool:
        return self.role == "sitemap"


def _place(url: str) -> tuple[str, str]:
    """A site is the same with and without TLS."""
    parts = urlsplit(url)
    return parts.netloc if parts.scheme in ("http", "https") else f"{parts.scheme}:", parts.path


def starting_folder(asked: str, ended: str, links: list[str]) -> str:
    """`/docs` is a folder if it was asked for as `/docs/`, or by name and has pages under it."""
    own, asked_path, path = as_folder(ended), urlsplit(asked).path, urlsplit(ended).path
    if asked_path == f"{path}/":
        return f"{ended.partition('?')[0]}/"
    is_folder = asked_path == path and any(link.startswith(own) for link in links)
    return own if is_folder else folder_of(ended)


class Scope(NamedTuple):
    folder: str
    within: Reach

    def holds(self, url: str) -> bool:
        (site, path), (own_site, folder) = _place(url), _place(self.folder)
        if site == "file:":
            return site == own_site and f"{path}/".startswith(folder)
        if self.within == "anywhere":
            return url.startswith("http")
        return site == own_site and (self.within == "host" or f"{path}/".startswith(folder))


class Frontier:
    """`found` and `done` gather what has happened since it was last written down."""

    def __init__(self, leads: Iterable[tuple[Lead, bool]] = ()) -> None:
        self.waiting: deque[Lead] = deque()
        self.seen: set[str] = set()
        self.found: list[Lead] = []
        self.done: list[str] = []
        for lead, is_done in leads:
            self.seen.add(lead.url)
            if not is_done:
                self.waiting.append(lead)

    def add(self, lead: Lead, *, waits: bool = True) -> None:
        if len(self.seen) < _MOST_LEADS:
            self.seen.add(lead.url)
            self.found.append(lead)
            if waits:
                self.waiting.append(lead)
            else:
                self.done.append(lead.url)
