"""One open library: its database, its indexes and its background work."""

import os
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import NoReturn, TypeVar, cast

from sour.conceptualize.urls import canonical_url
from sour.index.background import Background
from sour.index.classifier import Classifier
from sour.index.embedder import Embedder, Semantics
from sour.index.entries import link_term
from sour.index.indexer import Indexer
from sour.index.snapshot import Snapshot, term
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.memory import give_back
from sour.model.settings import load_settings
from sour.service.handlers import CHORES, HANDLERS, Report, register_all
from sour.store import forgetting, pages
from sour.store.annotations import is_spoken_of
from sour.store.changes import last_change
from sour.store.database import open_database, storage_error
from sour.store.rules import load_rules
from sour.version import __version__
from sour.worker.reader import Reader
from sour_schema.messages import LibraryChanged, Message, Tab
from sour_schema.requests import Capture, Request
from sour_schema.results import Status

T = TypeVar("T")
B = TypeVar("B", bound=Background)
_MODEL_LOADS_SECONDS = 10
_DRAWING_SECONDS = 0.1


def not_found(url: str) -> SourError:
    return SourError("not_found", f"{url} is not in the library. Read it, or find it by search.")


def _no_browser(*_: object) -> NoReturn:
    raise SourError("no_browser", "No browser is connected.")


class Library:
    """Any thread may call it. `announce` is told what open browsers should know."""

    def __init__(self, home: Home, announce: Callable[[Message], None] = lambda _: None) -> None:
        register_all()
        self.home = home
        self.announce = announce
        self.browsers: Callable[[], list[str]] = list
        self.open_tabs: Callable[[str, list[Tab]], str] = _no_browser
        """Opens a named group in the browser in front, and returns that browser's name."""
        self.read_in_browser: Callable[[str], Capture] = _no_browser
        """Has that browser load a page out of sight, and records no visit."""
        model = load_settings(home).model
        self.db = open_database(home)
        self.reader = Reader()
        self._write_failure: str | None = None
        self.indexer = Indexer(self.db, home.index, self._indexed)
        self.embedder = Embedder(self.db, home, model, self.indexer, self._embedded)
        self.classifier = Classifier(self.db, home, self.indexer, self.embedder, self._classified)
        self.concepts = self.classifier.concepts
        self._chores = [make(self) for make in CHORES]
        self._background = [self.indexer, self.embedder, self.classifier, *self._chores]
        for work in self._background:
            work.start()

    def answer(self, request: Request[T], report: Report = lambda _: None) -> T:
        pace, function = HANDLERS[type(request)]
        return cast(T, function(self, request, *[report] * (pace == "task")))

    def chore(self, kind: type[B]) -> B:
        return next(work for work in self._background if isinstance(work, kind))

    def changed(self) -> None:
        """Tell browsers that what their views show may be out of date."""
        self.announce(LibraryChanged())

    def _indexed(self) -> None:
        self.embedder.wake()
        self._embedded()

    def _embedded(self) -> None:
        self.classifier.wake()
        self.changed()

    def _classified(self) -> None:
        for work in self._chores:
            work.wake()
        self.changed()

    def wake(self) -> None:
        """Call it after a write that the indexes or other background work should take in."""
        for work in self._background:
            work.wake()

    def make_way(self) -> None:
        """A sidebar is about to be drawn, while its tab's loading takes much of the machine."""
        for work in (self.indexer, self.classifier):
            work.give_way(_DRAWING_SECONDS)

    def write(self, change: Callable[[], T]) -> T:
        try:
            with self.db.transaction():
                result = change()
        except sqlite3.OperationalError as error:
            failure = storage_error(error, self.home.database)
            self._write_failure = failure.message
            raise failure from error
        self._write_failure = None
        return result

    def edit(self, change: Callable[[], T]) -> T:
        """Write something that the person said, and let everything take it in."""
        result = self.write(change)
        self.wake()
        self.changed()
        return result

    def wait_for_model(self) -> None:
        self.embedder.wait_for_model(_MODEL_LOADS_SECONDS)

    def ask(self, question: Callable[[Snapshot, Semantics | None], T]) -> T:
        self.wait_for_model()
        with self.indexer.snapshot() as index:
            return question(index, self.embedder.semantics)

    def find_page(self, url: str) -> pages.Page | None:
        return pages.page_by_url(self.db, canonical_url(url))

    def page(self, url: str) -> pages.Page:
        page = self.find_page(url)
        if not page:
            raise not_found(url)
        return page

    def referring(self, url: str, limit: int | None = None) -> set[int]:
        """The stored pages that refer to a canonical URL."""
        with self.indexer.snapshot() as index:
            return set(index.best(term("links", link_term(url)), limit or index.size))

    def known_object(self, url: str) -> str:
        """The canonical URL of something that was read, is linked to, or was spoken of."""
        name = canonical_url(url)
        if self.find_page(name) or is_spoken_of(self.db, name) or self.referring(name, 1):
            return name
        raise not_found(url)

    def catch_up(self, report: Report) -> None:
        """Return when all that is stored by now can be searched and related."""

        def backlog() -> int:
            return max(
                self.indexer.waiting(), self.embedder.waiting(), self.classifier.waiting(), 1
            )

        change, at_first = last_change(self.db), backlog()
        indexes = self.indexer, self.embedder, self.classifier
        while not all(index.catch_up(change, 0.2) for index in indexes):
            report(max(0, 1 - backlog() / at_first))

    def wait_until_erased(self) -> None:
        count = forgetting.erasures(self.db)
        for work in self._background:
            work.wait_until(partial(work.has_erased, count))

    def status(self) -> Status:
        warnings = [self._write_failure, self.embedder.problem]
        return Status(
            *pages.counts(self.db),
            version=__version__,
            home=str(self.home.root),
            pid=os.getpid(),
            browsers=self.browsers(),
            paused=load_rules(self.db).paused,
            model=self.embedder.name,
            waiting_for_index=self.indexer.waiting(),
            waiting_for_model=self.embedder.waiting(),
            waiting_for_facets=self.classifier.waiting(),
            warnings=[*filter(None, warnings + [work.warning for work in self._background])],
        )

    @property
    def busy(self) -> bool:
        return any(work.busy for work in self._background)

    def relax(self) -> None:
        """Nothing has happened for a while."""
        for work in (self.indexer, self.embedder, self.classifier):
            work.ask_to_relax()
        self.db.relax()
        give_back()

    def stop_working(self) -> None:
        """End the background work, and with it every call that waits for it."""
        for work in self._background:
            work.ask_to_stop()
        for work in self._background:
            work.stop()

    def close(self) -> None:
        self.stop_working()
        for work in self._background:
            work.close()
        self.reader.close()
        self.db.close()
