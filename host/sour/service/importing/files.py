"""Imports the files and folders that a person names."""

from pathlib import Path

from sour.formats.detect import File, files_under
from sour.model.errors import SourError
from sour.model.settings import load_settings
from sour.service.handlers import Report, task
from sour.service.importing.importer import Importer
from sour.service.importing.policy import Policy
from sour.service.importing.tally import Tally
from sour.service.library import Library
from sour.store import pages, statements
from sour.store.batches import bare_titles_after
from sour.store.changes import last_change
from sour_schema.exchange import Import, Imported
from sour_schema.rules import SiteRule

_MOST_TITLES_CLASSIFIED = 20_000


def policy_for(library: Library, *, trusted: bool) -> Policy:
    return Policy(trusted, syncing=load_settings(library.home).sync_folder is not None)


def is_new(library: Library) -> bool:
    """Nothing is at stake in it yet, and the file is most likely the person's own export."""
    return not pages.counts(library.db)[0] and not statements.every(library.db, SiteRule)


def check_readable(library: Library, path: Path) -> None:
    if not path.is_file() and not path.is_dir():
        problem = "is not a plain file" if path.exists() else "does not exist"
        raise SourError("bad_input", f"{path} {problem}. Give the path of a file or a folder.")
    # Closing any handle on the database would drop the locks that SQLite holds on it.
    home = library.home
    if path.samefile(home.root) or str(path.resolve()).startswith(str(home.database.resolve())):
        raise SourError("bad_input", f"{path} is this library itself. Give another file.")


def _make_searchable(library: Library, report: Report) -> None:
    change, at_first = last_change(library.db), max(library.indexer.waiting(), 1)
    while not all(index.catch_up(change, 0.5) for index in (library.indexer, library.embedder)):
        report(max(0, 1 - library.indexer.waiting() / at_first))


def import_all(library: Library, files: list[File], policy: Policy, report: Report) -> Imported:
    """Returns when all of it can be searched and related.

    The facets of a long history's bare titles are not waited for: they would double the wait.
    """
    reading, tally = 0.3 if library.embedder.name else 0.6, Tally()
    Importer(library, policy, tally).run(files, lambda part: report(part * reading))

    def report_rest(part: float) -> None:
        report(reading + (1 - reading) * part)

    titles = bare_titles_after(library.db, library.classifier.reached)
    if titles > _MOST_TITLES_CLASSIFIED:
        _make_searchable(library, report_rest)
        tally.notice(f"The subjects of {titles:,} titles are being worked out in the background.")
    else:
        library.catch_up(report_rest)
    return tally.done


@task
def import_files(library: Library, request: Import, report: Report) -> Imported:
    paths = [*map(Path, request.paths)]
    for path in paths:
        check_readable(library, path)
    files = [file for path in paths for file in files_under(path, library.home.root.resolve())]
    if not files:
        raise SourError("bad_input", "There is no file to import there. Give another path.")
    policy = policy_for(library, trusted=request.trust or is_new(library))
    return import_all(library, files, policy, report)
