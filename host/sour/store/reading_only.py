"""Opens a SQLite file so that nothing can be written to it."""

import contextlib
import sqlite3
from pathlib import Path


def read_only(path: Path, *, at_rest: bool = False) -> contextlib.closing[sqlite3.Connection]:
    """A file `at_rest`, such as a backup, is read without its log, and with no file beside it."""
    # SQLite takes the server of a Windows share only as a part of the path.
    place = path.as_uri().removeprefix("file://")
    uri = f"file://{place}" if place.startswith("/") else f"file:////{place}"
    mode = "immutable=1" if at_rest else "mode=ro"
    return contextlib.closing(sqlite3.connect(f"{uri}?{mode}", uri=True))
