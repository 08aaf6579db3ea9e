"""The Python API's calls that take a library in and out of files."""

import os
from collections.abc import Iterable
from pathlib import Path

from sour.client.caller import Caller, listed
from sour.client.connection import OnProgress
from sour_schema import exchange
from sour_schema.exchange import BackedUp, Exported, ExportFormat, Imported, Synced

AnyPath = str | os.PathLike[str]


def _absolute(path: AnyPath) -> str:
    """The daemon has a working folder of its own."""
    return str(Path(path).expanduser().absolute())


class Exchange(Caller):
    def import_files(
        self, *paths: AnyPath, trust: bool = False, on_progress: OnProgress | None = None
    ) -> Imported:
        """Import files and folders, and return when their pages can be searched and related.

        With `trust`, a file may loosen site rules, and bring actions that open or export pages.
        """
        return self.call(exchange.Import([*map(_absolute, paths)], trust), on_progress)

    def export(
        self,
        path: AnyPath,
        format: ExportFormat | None = None,
        *,
        urls: str | Iterable[str] = (),
        query: str | None = None,
        on_progress: OnProgress | None = None,
    ) -> Exported:
        """Write these pages and this query's matches, or with neither the whole library."""
        return self.call(exchange.Export(_absolute(path), format, listed(urls), query), on_progress)

    def backup(self, path: AnyPath) -> BackedUp:
        """Write the library as it is now to one file."""
        return self.call(exchange.Backup(_absolute(path)))

    def restore(self, path: AnyPath, on_progress: OnProgress | None = None) -> Imported:
        """Add all that a backup holds to the library. What was read since stays."""
        return self.call(exchange.Restore(_absolute(path)), on_progress)

    def sync(
        self,
        folder: AnyPath | None = None,
        *,
        off: bool = False,
        on_progress: OnProgress | None = None,
    ) -> Synced:
        """Sync now. A `folder` is used from now on, and `off` takes this machine's files out."""
        return self.call(exchange.Sync(_absolute(folder) if folder else None, off), on_progress)
