"""Scrubs the library's own files after something is forgotten."""

import shutil

from sour.index.background import Background
from sour.service.handlers import chore
from sour.service.library import Library
from sour.store.forgetting import erasures


@chore
class Eraser(Background):
    """The count of erasures is in the database, so a scrub that a crash cut off is done again."""

    def __init__(self, library: Library) -> None:
        super().__init__("database")
        self._db = library.db
        self._backups = library.home.backups

    def step(self) -> bool:
        count = erasures(self._db)
        if not self.has_erased(count):
            if self._backups.exists():
                shutil.rmtree(self._backups)
            self._db.scrub()
            with self._db.transaction():
                self._db.set_state("scrubbed", count)
        return False

    def has_erased(self, count: int) -> bool:
        return int(self._db.state("scrubbed") or 0) >= count

    @property
    def warning(self) -> str | None:
        return super().warning and (
            "What you forgot is out of every result, but not yet out of library.db. Free some "
            "disk space, and close any other program that has the file open."
        )
