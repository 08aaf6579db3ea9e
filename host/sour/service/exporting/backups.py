"""Backs the library up and restores from a backup, while capture goes on."""

import sqlite3
from pathlib import Path

from sour.formats.detect import File
from sour.model.drafts import draft_of
from sour.service.exporting.files import writing
from sour.service.exporting.overwriting import check_replaceable
from sour.service.handlers import Report, task
from sour.service.importing.files import check_readable, import_all, policy_for
from sour.service.library import Library
from sour.store.backups import checked_counts, copy_database, is_backup
from sour.store.database import storage_error
from sour_schema.exchange import BackedUp, Backup, Imported, Restore


@task
def backup(library: Library, request: Backup, report: Report) -> BackedUp:
    with writing(library, Path(request.path)) as target, draft_of(target) as draft:
        check_replaceable(library.db, target, "backup", is_backup)
        try:
            copy_database(library.home.database, draft)
        except sqlite3.OperationalError as error:
            raise storage_error(error, target) from error
        report(0.7)
        counts = checked_counts(draft)
    return BackedUp(request.path, *counts)


@task
def restore(library: Library, request: Restore, report: Report) -> Imported:
    path = Path(request.path)
    check_readable(library, path)
    checked_counts(path)
    policy = policy_for(library, trusted=True)._replace(restoring=True)
    return import_all(library, [File(path, path.name)], policy, report)
