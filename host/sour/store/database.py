"""Opens the library's database, and brings it up to date safely."""

import os
import shutil
import sqlite3
from pathlib import Path

from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.connections import Connections
from sour.store.migrations import STEPS, migrate

_RESERVE_BYTES = 1 << 20
_OLDEST_SQLITE = (3, 35)
"""For `returning`, and an upsert that names no column."""


def storage_error(error: sqlite3.Error | OSError, path: Path) -> SourError:
    """What to tell the person when a file could not be read or written."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        advice = "It is damaged, and has been left as it is. Run `sour restore --replace BACKUP`."
    elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        advice = "Close the other program that has it open."
    elif isinstance(error, PermissionError) or name.startswith(("SQLITE_READONLY", "SQLITE_PERM")):
        advice = "Make it and its folder yours to write to."
    else:
        advice = "The disk may be full. Free some space; nothing stored is lost."
    return SourError("storage", f"Cannot use {path} ({error}). {advice}")


def _keep_room_to_open(home: Home) -> None:
    """Even reading needs a little free space, so some is held back for the day the disk is full."""
    reserve, free = home.run / "reserve", shutil.disk_usage(home.root).free
    if free < _RESERVE_BYTES:
        reserve.unlink(missing_ok=True)
    elif free > 2 * _RESERVE_BYTES and not reserve.exists():
        reserve.write_bytes(os.urandom(_RESERVE_BYTES))


def open_database(home: Home, steps: dict[str, str] = STEPS) -> Connections:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SourError(
            "unavailable",
            f"This Python has SQLite {sqlite3.sqlite_version}, and SOUR needs 3.35 or later. "
            "Install SOUR with `uv tool install --managed-python`, whose Python has its own.",
        )
    try:
        home.create()
        _keep_room_to_open(home)
        migrate(home, steps)
        return Connections(home.database, durable=True)
    except (sqlite3.Error, OSError) as error:
        raise storage_error(error, home.database) from error
