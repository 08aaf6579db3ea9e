"""One open library: its database, its indexes, and everything that can be asked of it."""

import os
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sour.conceptualize.urls import canonical_url, site_name
from sour.index.embedder import Embedder, Semantics
from sour.index.entries import link_term
from sour.index.indexer import Indexer
from sour.index.snapshot import Snapshot, term
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.settings import load_settings
from sour.query.dates import parse_time
from sour.query.hits import hit
from sour.query.search import Finder
from sour.query.snippets import Passages
from sour.related.finder import Relater
from sour.service import capturing
from sour.service.erasing import Eraser
from sour.service.importing import Importer, Report
from sour.service.profiles import not_found, profile
from sour.store import forgetting, links, pages, rules, visits
from sour.store.changes import last_change
from sour.store.database import open_database, storage_error
from sour.version import __version__
from sour.worker.reader import Reader
from sour_schema import requests, results
from sour_schema.limits import MAX_RESULTS
from sour_schema.messages import LibraryChanged, Message, RulesChanged

T = TypeVar("T")
_MODEL_LOADS_SECONDS = 10


class Library:
    """Any thread may call it. `announce` is told what open browsers should know."""

    def __init__(self, home: Home, announce: Callable[[Message], None] = lambda _: None) -> None:
        self.home = home
        self.browsers: Callable[[], list[str]] = list
        self._announce = announce
        model = load_settings(home).model
        self._db = open_database(home)
        self._reader = Reader()
        self._write_failure: str | None = None
        self._indexer = Indexer(self._db, home.index, self._changed)
        self._embedder = Embedder(self._db, home, model, self._changed)
        self._eraser = Eraser(self._db, home)
        self._background = (self._indexer, self._embedder, self._eraser)
        for work in self._background:
            work.start()

    def _changed(self) -> None:
        self._announce(LibraryChanged())

    def _wake(self) -> None:
        self._indexer.wake()
        self._embedder.wake()

    def _write(self, change: Callable[[], T]) -> T:
        try:
            with self._db.transaction():
                result = change()
        except sqlite3.OperationalError as error:
            failure = storage_error(error, self.home.database)
            self._write_failure = failure.message
            raise failure from error
        self._write_failure = None
        return result

    def _ask(self, question: Callable[[Snapshot, Semantics | None], T]) -> T:
        self._embedder.wait_for_model(_MODEL_LOADS_SECONDS)
        with self._indexer.snapshot() as index:
            return question(index, self._embedder.semantics)

    def _page(self, url: str) -> pages.Page:
        page = pages.page_by_url(self._db, canonical_url(url))
        if not page:
            raise not_found(url)
        return page

    def prepare_to_capture(self) -> None:
        self._reader.warm_up()

    def capture(self, request: requests.Capture) -> results.Captured:
        """Returns after the commit."""
        page = capturing.examine(request, self.rules().sites, self._reader)
        captured = self._write(lambda: capturing.keep(self._db, page, capturing.BROWSER))
        if captured.outcome != "skipped":
            self._indexer.hurry(page.url)
            self._embedder.wake()
        return captured

    def attend(self, request: requests.Attend) -> None:
        self._write(lambda: visits.record_attention(self._db, request.visit, request.seconds))

    def import_files(self, request: requests.Import, report: Report) -> results.Imported:
        reading = 0.2 if self._embedder.name else 0.6
        with self._indexer.importing():
            paths = [*map(Path, request.paths)]
            done = Importer(self._db, self._wake).run(paths, lambda part: report(part * reading))

        def backlog() -> int:
            return max(self._indexer.waiting(), self._embedder.waiting(), 1)

        change, at_first = last_change(self._db), backlog()
        while not (self._indexer.catch_up(change, 0.2) and self._embedder.catch_up(change, 0.2)):
            report(max(reading, 1 - (1 - reading) * backlog() / at_first))
        return done

    def search(self, request: requests.Search) -> results.Results:
        return self._ask(lambda *indexes: Finder(self._db, *indexes).search(request))

    def recent(self, limit: int) -> list[results.Hit]:
        return [
            hit(self._db, page, 0, Passages([])) for page in pages.recent_pages(self._db, limit)
        ]

    def related(self, request: requests.Related) -> list[results.RelatedPage]:
        text, limit = request.text, request.limit
        if text is not None:
            on = pages.page_by_url(self._db, canonical_url(request.url)) if request.url else None
            return self._ask(lambda *indexes: Relater(self._db, *indexes).to_text(text, on, limit))
        if not request.url:
            raise SourError("bad_input", "There is nothing to relate. Give a URL or some text.")
        page = self._page(request.url)
        return self._ask(lambda *indexes: Relater(self._db, *indexes).to_page(page, limit))

    def not_related(self, request: requests.NotRelated) -> None:
        pair = self._page(request.url), self._page(request.other)
        self._write(lambda: links.set_not_related(self._db, *pair, undo=request.undo))
        self._changed()

    def title_of(self, url: str) -> str | None:
        page = pages.page_by_url(self._db, canonical_url(url))
        return page.title if page else None

    def show(self, request: requests.Show) -> results.Profile:
        url = canonical_url(request.url)
        try:
            with self._indexer.snapshot() as index:
                linking = list(index.best(term("links", link_term(url)), MAX_RESULTS))
        except SourError:
            # What was stored can always be read, even when no index can be made.
            if self.title_of(url) is None:
                raise
            linking = []
        return profile(self._db, url, linking)

    def rules(self) -> results.Rules:
        return rules.load_rules(self._db)

    def _change_rules(self, change: Callable[[], None]) -> results.Rules:
        self._write(change)
        self._announce(RulesChanged(self.rules()))
        return self.rules()

    def set_rule(self, request: requests.SetRule) -> results.Rules:
        site = site_name(request.site)
        return self._change_rules(lambda: rules.set_rule(self._db, site, request.action))

    def set_paused(self, request: requests.SetPaused) -> results.Rules:
        return self._change_rules(lambda: rules.set_paused(self._db, request.paused))

    def _matching_urls(self, query: str) -> set[str]:
        self._indexer.catch_up(last_change(self._db))
        found = self._ask(lambda *indexes: Finder(self._db, *indexes).every_match(query))
        return {page.url for page in pages.pages_by_id(self._db, found).values()}

    def forget(self, request: requests.Forget) -> results.Forgotten:
        """Out of every result on return. `wait_until_erased` tells when the bytes have gone."""
        urls = {canonical_url(url) for url in request.urls} or None
        if request.query is not None:
            matching = self._matching_urls(request.query)
            urls = matching if urls is None else urls & matching
        site = None if request.site is None else site_name(request.site)
        since = None if request.since is None else parse_time(request.since)
        if (urls, site, since) == (None, None, None):
            raise SourError("bad_input", "Say what to forget: URLs, a site, a query or a time.")
        scope = forgetting.Scope(urls, site, since)
        if request.count_only:
            return forgetting.count(self._db, scope)
        forgotten = self._write(lambda: forgetting.forget(self._db, scope))
        for work in self._background:
            work.wake()
        self._announce(LibraryChanged(forgot=True))
        return forgotten

    def wait_until_erased(self) -> None:
        count = forgetting.erasures(self._db)
        for work in self._background:
            work.wait_until(partial(work.has_erased, count))

    def status(self) -> results.Status:
        warnings = [self._write_failure, self._embedder.problem]
        return results.Status(
            *pages.counts(self._db),
            version=__version__,
            home=str(self.home.root),
            pid=os.getpid(),
            browsers=self.browsers(),
            paused=self.rules().paused,
            model=self._embedder.name,
            waiting_for_index=self._indexer.waiting(),
            waiting_for_model=self._embedder.waiting(),
            warnings=[*filter(None, warnings + [work.warning for work in self._background])],
        )

    @property
    def busy(self) -> bool:
        return any(work.busy for work in self._background)

    def stop_working(self) -> None:
        """End the background work, and with it every call that waits for it."""
        for work in self._background:
            work.stop()

    def close(self) -> None:
        self.stop_working()
        self._indexer.close()
        self._embedder.close()
        self._reader.close()
        self._db.close()
