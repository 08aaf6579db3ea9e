"""Puts a backup in the library's place. It needs no daemon, as a damaged library starts none."""

import contextlib
import shutil
import sqlite3
import tempfile
import uuid
from datetime import UTC, datetime
from pathlib import Path

import filelock

from sour.client.exchange import AnyPath
from sour.client.launch import stop_daemon
from sour.model.address import start_lock_file
from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.backups import carry_pauses, checked_counts
from sour.store.database import open_database, storage_error
from sour.store.sync import forget_files
from sour_schema.exchange import Replaced


def _prepare(backup: Path, staging: Home) -> None:
    staging.create()
    shutil.copyfile(backup, staging.database)
    with contextlib.suppress(FileNotFoundError):  # A library that was not closed has its end there.
        shutil.copyfile(f"{backup}-wal", f"{staging.database}-wal")
    staging.database.chmod(0o600)
    try:
        db = open_database(staging)
    except SourError as error:
        message = error.message.replace(str(staging.database), str(backup))
        raise SourError(error.code, message) from error
    with contextlib.closing(db), db.transaction():
        # So that the indexes are made anew, and sync does not take it for the library before.
        db.set_state("library_id", uuid.uuid4().hex)
        forget_files(db)


def _swap(home: Home, new: Path) -> Path | None:
    kept = home.backups / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    home.backups.mkdir(mode=0o700, exist_ok=True)
    # After a failure halfway, the next daemon would begin an empty library, or miss the log.
    with contextlib.ExitStack() as undo:
        for suffix in ("-shm", "-wal", ""):
            if (place := Path(f"{home.database}{suffix}")).exists():
                undo.callback(place.replace(f"{kept}{suffix}").replace, place)
        new.replace(home.database)
        undo.pop_all()
    return kept if kept.exists() else None


def replace_library(file: AnyPath, folder: AnyPath | None = None) -> Replaced:
    """Make the library in `folder`, or the usual one, what a backup is.

    Browsers keep their captures while no daemon can start, and send them afterwards.
    """
    home, backup = Home(folder), Path(file).expanduser().absolute()
    checked_counts(backup)
    home.create()
    try:
        with tempfile.TemporaryDirectory(dir=home.run) as scratch:
            staging = Home(scratch)
            _prepare(backup, staging)
            pages, visits = checked_counts(staging.database)
            with filelock.FileLock(start_lock_file(home), mode=0o600):
                stop_daemon(home)
                carry_pauses(home.database, staging.database)
                kept = _swap(home, staging.database)
    except (sqlite3.Error, OSError) as error:
        raise storage_error(error, home.database) from error
    return Replaced(pages, visits, str(kept) if kept else None)
