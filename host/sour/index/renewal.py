"""Makes the next generation of the text index: from the live one, or else from the library."""

from collections.abc import Callable
from pathlib import Path

from sour.index.compaction import Compaction, is_scattered, is_worthwhile
from sour.index.generation import PAGES_A_COMMIT, Generation, new_folder
from sour.model.logs import log
from sour.store.connections import Connections
from sour.store.pages import existing_ids


class Renewal:
    """`feed` adds changed pages to a generation for a moment, and says whether more wait."""

    def __init__(self, db: Connections, folder: Path, feed: Callable[[Generation], bool]) -> None:
        self._db = db
        self._folder = folder
        self._feed = feed
        self._may_compact = True
        self._hidden = -1
        """The count of erasures at which the pages that are gone were last hidden."""
        self.compaction: Compaction | None = None
        self.next: Generation | None = None

    def is_due(self, live: Generation | None, erasures: int, *, is_quiet: bool) -> bool:
        if not live or live.erasures != erasures or self.compaction or self.next:
            return True
        return is_quiet and self._may_compact and is_scattered(live) and is_worthwhile(live)

    def _begin(self, live: Generation | None, erasures: int, *, is_fed: bool) -> None:
        if live and live.erasures != erasures and self._hidden != erasures:
            live.hide_all_but(existing_ids(self._db))
            self._hidden = erasures
        if live and self._may_compact and is_worthwhile(live):
            # Until it is fed, a page's entry may hold what a forgotten one called it.
            if is_fed:
                self.compaction = Compaction(live, erasures)
        else:
            log.info("building the search index")
            library = self._db.state("library_id")
            self.next = Generation.begin(new_folder(self._folder), library, erasures)

    def advance(self, live: Generation | None, erasures: int, *, is_fed: bool) -> Generation | None:
        """The new generation, once it is whole.

        `is_fed` says that `live` took in and saved the whole queue after `erasures` was read.
        """
        if (begun := self.next or self.compaction) and begun.erasures != erasures:
            self.drop()
        if not self.next and not self.compaction:
            self._begin(live, erasures, is_fed=is_fed)
        if self.compaction and not self.compaction.is_running:
            self.next, self.compaction = self.compaction.result(), None
            if not self.next:
                log.error("compacting the search index failed")
                self._may_compact = False
        if not (generation := self.next):
            return None
        is_whole = not self._feed(generation)
        if is_whole or generation.unsaved >= PAGES_A_COMMIT:
            generation.save(finished=is_whole)
        self.next = None if is_whole else generation
        return generation if is_whole else None

    def drop(self) -> None:
        self._hidden = -1
        if self.compaction:
            self.compaction.cancel()
        if self.next:
            self.next.delete()
        self.compaction = self.next = None  # Only now, so that a failure is tried again.
