"""Forgets pages that have gone unread for longer than the settings allow."""

from datetime import UTC, datetime, timedelta

from sour.conceptualize.urls import canonical_urls
from sour.index.background import Background
from sour.model.settings import load_settings
from sour.service.handlers import chore
from sour.service.library import Library
from sour.store import forgetting, statements
from sour.store.connections import Connections
from sour.store.retention import unread_since
from sour_schema.messages import LibraryChanged
from sour_schema.sessions import Session

_BETWEEN_LOOKS = timedelta(days=1)
"""Forgetting rewrites the database and the index, which is too much to do for each page."""


def expired(db: Connections, days: int) -> set[str]:
    in_sessions = [tab.url for session in statements.every(db, Session) for tab in session.tabs]
    old = unread_since(db, datetime.now(UTC) - timedelta(days=days))
    return old.difference(canonical_urls(in_sessions))


@chore
class Retention(Background):
    longest_sleep = 3600

    def __init__(self, library: Library) -> None:
        super().__init__("database")
        self._library = library
        self._days = load_settings(library.home).keep_days
        self._wanted = False

    def keep_for(self, days: int | None) -> None:
        self._days, self._wanted = days, True
        self.wake()

    def step(self) -> bool:
        library, now = self._library, datetime.now(UTC).timestamp()
        looked = library.db.state("retention_looked") or 0
        is_due = self._wanted or abs(now - looked) >= _BETWEEN_LOOKS.total_seconds()
        if is_due and (days := self._days):
            self._wanted = False
            syncing = load_settings(library.home).sync_folder is not None
            if urls := expired(library.db, days):
                library.write(lambda: forgetting.expire(library.db, urls, syncing=syncing))
                library.wake()
                library.announce(LibraryChanged(forgot=True))
            library.write(lambda: library.db.set_state("retention_looked", now))
        return False
