"""Keeps the text index in step with the library, and rebuilds it when it must."""

import contextlib
import shutil
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from sour.index.background import Background, is_passing
from sour.index.generation import PAGES_A_COMMIT, Generation
from sour.index.renewal import Renewal
from sour.index.snapshot import Snapshot
from sour.index.sources import sources_of
from sour.model.errors import SourError
from sour.model.logs import log_failure
from sour.store import pages
from sour.store.batches import bare_titles_after
from sour.store.changes import any_between, changes_after, count_after, last_change, more_than
from sour.store.connections import Connections
from sour.store.forgetting import erasures

_STEP_SECONDS = 0.3
_LOOKS_EVERY_SECONDS = 0.05
_MOST_HELD_BACK = 20_000
_FAR_BEHIND = 100
_QUERY_WAITS_SECONDS = 20


class Indexer(Background):
    """While a new generation is built, the one before it goes on answering and taking pages."""

    def __init__(self, db: Connections, folder: Path, on_change: Callable[[], None]) -> None:
        super().__init__("search index")
        self._db = db
        self._folder = folder
        self._on_change = on_change
        self._library = db.state("library_id")
        self._opened = False
        self._live: Generation | None = None
        self._renewal = Renewal(db, folder, self._feed)
        self._retired: list[Generation] = []
        self._readers: list[Generation] = []
        self._swap = threading.Lock()
        self._urgent: deque[str] = deque()
        self._imports: list[object] = []
        self._needed = 0

    def _open(self) -> None:
        for folder in self._folder.glob("text-*"):
            found = None
            try:
                found = Generation.reopen(folder)
            except BaseException as error:
                if is_passing(error):
                    raise
                log_failure("opening the search index", error)
            if not found:
                shutil.rmtree(folder)
            elif (
                self._live or found.library != self._library or found.saved > last_change(self._db)
            ):
                found.delete()
            else:
                self._live = found

    def _feed(self, generation: Generation, seconds: float = _STEP_SECONDS) -> bool:
        """Add changed pages for this long, and at least one. True if more are waiting."""
        deadline = time.monotonic() + seconds
        while changes := changes_after(self._db, generation.taken, 64):
            found = sources_of(self._db, [page for _, page in changes])
            for (number, _), sources in zip(changes, found, strict=True):
                if sources:
                    generation.add(sources)
                generation.taken = number
                if self._urgent or time.monotonic() > deadline:
                    return True
        return False

    def _holding_back(self, live: Generation) -> bool:
        """Bare titles are written as fast as they are indexed, so both at once gains nothing."""
        if not self._imports or live.saved < self._needed:
            return False
        waiting = count_after(self._db, live.taken)
        return waiting < _MOST_HELD_BACK or (
            waiting - bare_titles_after(self._db, live.taken) < _MOST_HELD_BACK
        )

    def _replace_live(self, generation: Generation | None) -> None:
        with self._swap:
            self._retired += filter(None, [self._live])
            self._live = generation

    def _update(self, live: Generation, *, may_hold_back: bool) -> bool:
        """True if more pages wait, and are not being held back."""
        if self._urgent:
            self._wait_for_way()
        urgent = {self._urgent.popleft() for _ in range(len(self._urgent))}
        holding = may_hold_back and self._holding_back(live)
        more = not holding and self._feed(live, 0 if urgent else _STEP_SECONDS)
        if any_between(self._db, live.taken, last_change(self._db)):
            # They may wait behind others in the queue, so they are taken out of turn.
            stored = filter(None, (pages.page_by_url(self._db, url) for url in urgent))
            for sources in filter(None, sources_of(self._db, [page.id for page in stored])):
                live.add(sources)
        is_due = not (more or holding) or live.unsaved >= PAGES_A_COMMIT
        if urgent or (live.taken > live.saved and is_due):
            live.save(finished=True)
            self._on_change()
        return more

    def _delete_retired(self) -> None:
        for generation in list(self._retired):
            if generation in self._readers:
                time.sleep(0.01)
            else:
                generation.delete()
                self._retired.remove(generation)

    def step(self) -> bool:
        if not self._opened:
            self._open()
            self._opened = True
            return True  # Whoever waits to search is told before any backlog is begun.
        if not self._is_ready():
            self._replace_live(None)
            self._urgent.clear()
        live, count = self._live, erasures(self._db)
        if live and not live.snapshot:
            live.open()
            return True  # As above.
        more = live is not None and self._update(live, may_hold_back=live.erasures == count)
        if renewing := self._renewal.is_due(live, count, is_quiet=not (more or self._imports)):
            if renewed := self._renewal.advance(live, count, is_fed=not more):
                self._replace_live(renewed)
                self._on_change()
            elif self._renewal.compaction and not more:
                self._woken.wait(_LOOKS_EVERY_SECONDS)
        self._delete_retired()
        more = more or (self._live is not None and self._live.checksums.check_next())
        return bool(more or renewing or self._retired)

    def recover(self, *, damaged: bool) -> None:
        self._renewal.drop()
        if self._live:
            self._live.rest()
        if damaged:
            self._replace_live(None)

    def relax(self) -> None:
        if self._live:
            self._live.relax()

    def _is_ready(self) -> bool:
        live = self._live
        return live is not None and live.folder.exists()

    def _rebuilding(self) -> SourError:
        return SourError(
            "unavailable",
            f"The search index is being rebuilt, with {self.waiting():,} pages to go. "
            "Nothing is lost; try again shortly.",
        )

    @contextlib.contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The index as it stands. Its files stay until the block ends."""
        held: list[tuple[Generation, Snapshot]] = []

        def hold() -> bool:
            with self._swap:
                if (
                    not held
                    and (live := self._live)
                    and self._is_ready()
                    and (now := live.snapshot)
                ):
                    self._readers.append(live)
                    held.append((live, now))
            return bool(held)

        if not self.wait_until(hold, _QUERY_WAITS_SECONDS):
            raise self._rebuilding()
        generation, snapshot = held[0]
        try:
            yield snapshot
        finally:
            with self._swap:
                self._readers.remove(generation)

    def hurry(self, url: str) -> None:
        """Index this page before any backlog."""
        self._urgent.append(url)
        self.wake()

    @contextlib.contextmanager
    def importing(self) -> Iterator[None]:
        """Let the queue grow, or a page is indexed again each time that a later one links to it."""
        self._imports.append(None)
        try:
            yield
        finally:
            self._imports.pop()
            self.wake()

    @property
    def reached(self) -> int:
        """The last change that searches see, and that the indexes after this one may take in."""
        live = self._live
        return live.saved if live else 0

    def is_far_behind(self) -> bool:
        """Many pages cannot yet be found by their words, so other work should give way."""
        return more_than(self._db, _FAR_BEHIND, after=self.reached)

    def waiting(self) -> int:
        """How many pages are not yet searchable as they stand."""
        live, coming = self._live, self._renewal.next
        done = live.saved if live else coming.taken if coming else 0
        return count_after(self._db, done)

    def catch_up(self, change: int, seconds: float | None = None) -> bool:
        """Wait until the changes up to this one can be searched. False if the time ran out."""
        self._needed = max(self._needed, change)
        return self.wait_until(
            lambda: (live := self._live) and not any_between(self._db, live.saved, change), seconds
        )

    def has_erased(self, count: int) -> bool:
        with self._swap:
            return self._live is not None and self._live.erasures >= count and not self._retired

    def close(self) -> None:
        self._renewal.drop()
        for generation in self._retired:
            generation.delete()
        if self._live:
            self._live.close()
