"""Decides when to sync, and answers the person's requests about it."""

import threading
import time
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.settings import load_settings, save_settings
from sour.service.handlers import Report, chore, task
from sour.service.library import Library
from sour.service.syncing import folder as layout
from sour.service.syncing.publishing import publish, withdraw
from sour.service.syncing.receiving import Receiver
from sour.service.watching import Watch
from sour.store.forgetting import erasures
from sour.store.sync import PageMarks
from sour_schema.exchange import Machine, Sync, Synced
from sour_schema.messages import LibraryChanged

_AFTER_OWN_CHANGE_SECONDS = 20.0
"""So that a run of reading is one upload."""
_AFTER_OTHERS_CHANGE_SECONDS = 2.0
_LOOK_SECONDS = 600.0


@chore
class Syncer(Background):
    def __init__(self, library: Library) -> None:
        super().__init__("sync folder")
        self._library = library
        self._watch = Watch(self._on_folder_change)
        self._turn = threading.RLock()
        self._marks = PageMarks(library.db, layout.PAGES_A_FILE)
        self._due = 0.0
        self._erased = -1
        self._notices: list[str] = []
        self.machine = layout.machine_name(library)
        self.folder = load_settings(library.home).sync_folder

    def _hasten(self, seconds: float) -> None:
        self._due = min(self._due, time.monotonic() + seconds)

    def _on_folder_change(self, path: Path) -> None:
        if self.machine not in path.parts or (path.name.endswith(".gz") and not path.exists()):
            self._hasten(_AFTER_OTHERS_CHANGE_SECONDS)
            super().wake()

    def wake(self) -> None:
        self._hasten(_AFTER_OWN_CHANGE_SECONDS)
        super().wake()

    def _sync(self, folder: Path, report: Report) -> list[str]:
        library, receiver = self._library, Receiver(self._library)
        before = erasures(library.db)
        self._watch.follow(folder)
        receiver.receive(layout.other_machines(folder, self.machine), lambda p: report(p * 0.7))
        count = erasures(library.db)
        if receiver.brought_news or count != before:
            library.wake()
            library.announce(LibraryChanged(forgot=count != before))
        own = folder / self.machine
        publish(library.db, self._marks, own, lambda part: report(0.7 + part * 0.3))
        receiver.remove_outdated()
        # If the count moved meanwhile, some files were read before the person forgot.
        self._erased = before
        self._notices += receiver.notices
        return receiver.unread

    def step(self) -> bool:
        with self._turn:
            self.folder = load_settings(self._library.home).sync_folder
            count = erasures(self._library.db)
            if not self.folder:
                self._watch.close()
                self._erased, self.longest_sleep = count, None
                return False
            if count != self._erased or time.monotonic() >= self._due or self._failures:
                self.busy, self._due = True, time.monotonic() + _LOOK_SECONDS
                self._sync(Path(self.folder).expanduser(), self.go_on)
            self.longest_sleep = max(self._due - time.monotonic(), 0)
            return erasures(self._library.db) != self._erased

    def _leave(self, folder: Path) -> None:
        own = folder / self.machine
        try:
            withdraw(self._library.db, own)
        except OSError as error:
            self._notices.append(
                f"This machine's files in {own} could not be taken out ({error.strerror}), and "
                "forgetting no longer reaches them. Delete them yourself."
            )

    def _move(self, folder: str | None) -> None:
        """This machine's files go with it, since forgetting would no longer reach them."""
        home = self._library.home
        settings = load_settings(home)
        if settings.sync_folder and settings.sync_folder != folder:
            self._leave(Path(settings.sync_folder).expanduser())
        save_settings(home, replace(settings, sync_folder=folder))

    def answer(self, request: Sync, report: Report) -> Synced:
        with self._turn:
            if request.folder and not Path(request.folder).is_dir():
                raise SourError("bad_input", f"{request.folder} is not a folder. Make it first.")
            if request.folder or request.off:
                self._move(None if request.off else request.folder)
            self.wake()
            self.folder = load_settings(self._library.home).sync_folder
            if not self.folder:
                notices, self._notices = self._notices, []
                return Synced(None, self.machine, notices=notices)
            folder = Path(self.folder).expanduser()
            self._marks.outdate()
            try:
                unread = self._sync(folder, report)
            except OSError as error:
                raise SourError("storage", self._trouble(error.strerror)) from error
            notices, self._notices = self._notices + unread, []
            others = map(_described, layout.other_machines(folder, self.machine))
            return Synced(self.folder, self.machine, list(others), notices)

    def _trouble(self, cause: str | None = None) -> str:
        return (
            f"The sync folder {self.folder} cannot be used{f' ({cause})' if cause else ''}, so "
            "changes and forgetting do not reach it. Connect it, or run `sour sync --off`."
        )

    @property
    def warning(self) -> str | None:
        return super().warning and self._trouble()

    def close(self) -> None:
        self._watch.close()


def _described(machine: Path) -> Machine:
    return Machine(machine.name, datetime.fromtimestamp(machine.stat().st_mtime, UTC))


@task
def sync(library: Library, request: Sync, report: Report) -> Synced:
    """Returns when what the others wrote can be searched, and what they forgot has gone."""
    synced = library.chore(Syncer).answer(request, lambda part: report(part * 0.7))
    library.catch_up(lambda part: report(0.7 + part * 0.3))
    library.wait_until_erased()
    return synced
