"""Opens the library's database, and brings it up to date safely."""

import contextlib
import os
import shutil
import sqlite3
from pathlib import Path

from sqlite_utils import Database, Migrations

from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.connections import Connections
from sour.store.migrations import migrations

_RESERVE_BYTES = 1 << 20


def storage_error(error: sqlite3.Error | OSError, path: Path) -> SourError:
    """What to tell the person when a file could not be read or written."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        advice = "It is damaged, and has been left as it is. Run `sour restore --replace BACKUP`."
    elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        advice = "Close the other program that has it open."
    else:
        advice = "The disk may be full. Free some space; nothing stored is lost."
    return SourError("storage", f"Cannot use {path} ({error}). {advice}")


def _back_up(connection: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(mode=0o700, exist_ok=True)
    draft = target.with_suffix(".part")
    draft.unlink(missing_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(draft)) as copy:
            connection.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _migrate(home: Home, steps: Migrations) -> None:
    with contextlib.closing(Database(home.database)) as db:
        known = {step.name for step in steps.pending(Database(memory=True))}
        applied = {step.name for step in steps.applied(db)}
        if applied - known:
            raise SourError(
                "update_host",
                f"{home.database} was written by a newer release of SOUR, and has been left as "
                "it is. Update SOUR to open it.",
            )
        if pending := steps.pending(db):
            if applied:
                _back_up(db.conn, home.backups / f"before-{pending[0].name}.db")
            steps.apply(db)


def _keep_room_to_open(home: Home) -> None:
    """Even reading needs a little free space, so some is held back for the day the disk is full."""
    reserve, free = home.run / "reserve", shutil.disk_usage(home.root).free
    if free < _RESERVE_BYTES:
        reserve.unlink(missing_ok=True)
    elif free > 2 * _RESERVE_BYTES and not reserve.exists():
        reserve.write_bytes(os.urandom(_RESERVE_BYTES))


def open_database(home: Home, steps: Migrations | None = None) -> Connections:
    try:
        home.create()
        _keep_room_to_open(home)
        _migrate(home, steps or migrations())
        return Connections(home.database, durable=True)
    except (sqlite3.Error, OSError) as error:
        raise storage_error(error, home.database) from error
