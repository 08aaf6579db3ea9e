"""Writes this machine's files: all of its library, but only the files that have changed."""

import filecmp
import shutil
from collections.abc import Callable, Container, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from sour.formats.cbl import HEADER, cbl_lines
from sour.formats.entries import Said
from sour.formats.library_records import all_said
from sour.model.drafts import draft_of
from sour.model.kept import KeptPage, Tombstone
from sour.service.exporting.files import write_pieces
from sour.service.handlers import Report
from sour.service.syncing import folder as layout
from sour.store import sync, tombstones
from sour.store.connections import Connections
from sour.store.kept import kept_pages, page_ids
from sour.store.traces import with_traces

Records = Callable[[], Iterable[KeptPage | Said | Tombstone]]


def _pages(db: Connections, number: int) -> Iterable[KeptPage]:
    first = number * layout.PAGES_A_FILE
    pages = kept_pages(db, page_ids(db, first, first + layout.PAGES_A_FILE - 1))
    # A ping that this machine has dropped would come back from the others.
    return with_traces(db, pages, pings=False)


def _wanted(db: Connections, marks: sync.PageMarks) -> dict[str, tuple[str, Records]]:
    """Each file's name, a mark that changes with its content, and its records."""
    wanted: dict[str, tuple[str, Records]] = {
        layout.FORGOTTEN_FILE: (
            str(tombstones.count(db, tombstones.SHARED)),
            partial(tombstones.shared, db),
        ),
        layout.SAID_FILE: (sync.statements_mark(db), partial(all_said, db)),
    }
    for number, mark in marks.current().items():
        wanted[layout.pages_file(number)] = mark, partial(_pages, db, number)
    return wanted


def _write(path: Path, records: Records) -> None:
    with draft_of(path) as draft:
        write_pieces(draft, chain([HEADER], map(cbl_lines, records())), gzipped=True)
        if path.exists() and filecmp.cmp(draft, path, shallow=False):
            draft.unlink()  # Or the other machines would read it again.


def _remove_all_but(own: Path, names: Container[str]) -> None:
    for path in [*layout.files_of(own), *own.glob(".sour-*.part")]:
        if path.name not in names:
            path.unlink(missing_ok=True)


def publish(db: Connections, marks: sync.PageMarks, own: Path, report: Report) -> None:
    own.mkdir(exist_ok=True)
    wanted, known = _wanted(db, marks), sync.file_states(db)
    for done, (name, (mark, records)) in enumerate(wanted.items()):
        report(done / len(wanted))
        path = own / name
        if known.get(str(path)) != f"{mark} {layout.state_of(path)}":
            _write(path, records)
            sync.note_file(db, path, f"{mark} {layout.state_of(path)}")
    _remove_all_but(own, wanted)


def withdraw(db: Connections, own: Path) -> None:
    """What was forgotten stays listed, since another machine may not have heard of it yet."""
    own.mkdir(exist_ok=True)  # It raises if the sync folder is away.
    if not tombstones.count(db, tombstones.SHARED):
        shutil.rmtree(own)
        return
    _write(own / layout.FORGOTTEN_FILE, partial(tombstones.shared, db))
    _remove_all_but(own, [layout.FORGOTTEN_FILE])
