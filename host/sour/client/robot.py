"""The Python API's calls that crawl sites, keep collections and find a site's structure."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sour.client.caller import Caller, listed
from sour.client.connection import OnProgress
from sour.client.exchange import AnyPath
from sour_schema import collections, robot, structure
from sour_schema.collections import CollectionStatus, Suggestion
from sour_schema.exchange import Exported
from sour_schema.robot import Crawled, CrawlStatus, Provenance
from sour_schema.sessions import Session
from sour_schema.structure import RdfFormat, Structure


def _url(place: AnyPath) -> str:
    """A URL as it is, or that of a path."""
    written = os.fspath(place)
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+:", written) or not written:
        return written
    return Path(written).expanduser().resolve().as_uri()


class Robot(Caller):
    def crawl(
        self, start: AnyPath, *, on_progress: OnProgress | None = None, **options: Any
    ) -> Crawled:
        """Follow links from a URL or a folder, and return when the pages can be searched.

        The options are the fields of `sour_schema.robot.Crawl`, such as `depth` and `delay`.
        """
        return self.call(robot.Crawl(_url(start), **options), on_progress)

    def crawls(self) -> list[CrawlStatus]:
        return self.call(robot.ListCrawls())

    def stop_crawl(self, start: AnyPath) -> None:
        self.call(robot.StopCrawl(_url(start)))

    def fetch(
        self,
        urls: str | Iterable[str] = (),
        *,
        query: str | None = None,
        limit: int | None = None,
        delay: float | None = None,
        browser: bool = False,
        on_progress: OnProgress | None = None,
    ) -> Crawled:
        """Fill in the text of these pages, or of a query's or all pages that have none."""
        return self.call(robot.Fetch(listed(urls), query, limit, delay, browser), on_progress)

    def provenance(self, url: str) -> Provenance | None:
        """None unless the robot has fetched the page."""
        return self.call(robot.GetProvenance(url))

    def collections(self) -> list[CollectionStatus]:
        return self.call(collections.ListCollections())

    def collection(self, name: str) -> CollectionStatus:
        return self.call(collections.GetCollection(name))

    def add_sources(self, name: str, *sources: AnyPath, **options: Any) -> CollectionStatus:
        """To a collection, new or not. Options: `kind`, `depth`, `max_pages`, `description`."""
        return self.call(collections.AddSources(name, [*map(_url, sources)], **options))

    def remove_sources(
        self, name: str, *sources: AnyPath, suggested: bool = False
    ) -> CollectionStatus:
        return self.call(collections.RemoveSources(name, [*map(_url, sources)], suggested))

    def delete_collection(self, name: str) -> None:
        """Its pages stay in the library."""
        self.call(collections.DeleteCollection(name))

    def schedule_collection(self, name: str, every_hours: int | None) -> CollectionStatus:
        return self.call(collections.ScheduleCollection(name, every_hours))

    def refresh_collection(
        self, name: str, *, delay: float | None = None, on_progress: OnProgress | None = None
    ) -> Crawled:
        return self.call(collections.RefreshCollection(name, delay), on_progress)

    def suggest_sources(self, name: str, limit: int = 10) -> list[Suggestion]:
        return self.call(collections.SuggestSources(name, limit))

    def share_collection(self, name: str, path: AnyPath, *, texts: bool = True) -> Exported:
        """Write it as CBL, with no visits, notes or text from behind a login."""
        target = str(Path(path).expanduser().absolute())
        return self.call(collections.ShareCollection(name, target, texts))

    def structure(self, page: AnyPath) -> Structure:
        """The book that a stored page is part of."""
        return self.call(structure.GetStructure(_url(page)))

    def structure_report(self, page: AnyPath, format: RdfFormat = "turtle") -> str:
        return self.call(structure.ReportStructure(_url(page), format)).text

    def read_in_order(
        self, page: AnyPath, name: str | None = None, *, unread: bool = False
    ) -> Session:
        """Save its book as a session."""
        return self.call(structure.ReadInOrder(_url(page), name, unread))
