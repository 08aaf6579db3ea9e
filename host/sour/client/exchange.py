"""The Python API's calls that take a library in and out of files."""

import os
from pathlib import Path

from sour.client.caller import Caller
from sour.client.connection import OnProgress
from sour_schema.exchange import Import, Imported


class Exchange(Caller):
    def import_files(
        self, *paths: str | os.PathLike[str], on_progress: OnProgress | None = None
    ) -> Imported:
        """Import CBL files, and return when their pages can be searched and related."""
        return self.call(Import([str(Path(p).absolute()) for p in paths]), on_progress)
