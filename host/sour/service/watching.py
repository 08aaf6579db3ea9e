"""Wakes background work when a folder changes, and costs nothing meanwhile."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from sour.model.logs import log_failure

_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class Watch(events.FileSystemEventHandler):
    """A network drive reports no changes, so its owner must still look now and then."""

    def __init__(self, on_change: Callable[[Path], None]) -> None:
        self._on_change = on_change
        self._observer: BaseObserver | None = None
        self._watched: tuple[Path, int] | None = None

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._on_change(Path(str(event.dest_path or event.src_path)))

    def follow(self, folder: Path) -> None:
        """Nothing happens if it follows that very folder already."""
        watched = folder, folder.stat().st_ino
        if watched == self._watched and self._is_alive():
            return
        self.close()
        self._watched, observer = watched, Observer()
        try:
            observer.schedule(self, str(folder), recursive=True, event_filter=_CHANGES)
            observer.start()
            self._observer = observer
        except OSError as error:
            log_failure("watching a folder", error)

    def _is_alive(self) -> bool:
        return not self._observer or all(one.is_alive() for one in self._observer.emitters)

    def close(self) -> None:
        if self._observer:
            with contextlib.suppress(OSError):
                self._observer.stop()
            self._observer.join()
        self._observer = self._watched = None
