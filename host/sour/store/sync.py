"""What sync remembers of files, and marks that tell when one must be written again."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sour.store.changes import last_change
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.packing import stamp
from sour.store.pages import last_id


def file_states(db: Connections) -> dict[str, str]:
    return dict(db.rows("select path, state from sync_files"))


def note_file(db: Connections, path: Path, state: str) -> None:
    with db.transaction():
        db.run("replace into sync_files values (?, ?)", str(path), state)


def forget_files(db: Connections) -> None:
    db.run("delete from sync_files")


def statements_mark(db: Connections) -> str:
    return str(db.rows("select count(*), max(number) from statements")[0])


class PageMarks:
    """One for each run of ids. Working them all out reads every page and visit, so it is rare."""

    def __init__(self, db: Connections, pages_a_file: int) -> None:
        self._db, self._size = db, pages_a_file
        self._marks: dict[int, str] = {}
        self._change = 0
        self._edition: object = None

    def _mark(self, run: int) -> str:
        """Time in front, links between visits and traces are not in the queue of changes."""
        (mark,) = self._db.rows(
            """select count(*), max(number), total(seconds),
                total((select count(from_visit_id) + total(sequence) from visits
                    where page_id = pages.id)),
                total((select count(*) from redirects where page_id = pages.id)),
                total((select length(source_url || found_on) from provenance
                    where page_id = pages.id))
            from pages left join changes on changes.page_id = id
            where id between ? and ? and id not in borrowed_pages""",
            *(run * self._size, (run + 1) * self._size - 1),
        )
        return str(mark) if mark[0] else ""

    def outdate(self) -> None:
        self._edition = None

    def current(self) -> dict[int, str]:
        """Until the day ends or something is forgotten, only lately touched runs are read."""
        db, now = self._db, datetime.now(UTC)
        edition, change = (erasures(db), now.date()), last_change(db)
        runs: Iterable[int] = range(last_id(db) // self._size + 1)
        if edition == self._edition:
            runs = db.column(
                """select page_id / ?1 from changes where number > ?2
                union select id / ?1 from pages where last_read > ?3""",
                *(self._size, self._change, stamp(now - timedelta(days=1))),
            )
        self._marks |= {run: self._mark(run) for run in runs}
        self._edition, self._change = edition, change
        return {run: mark for run, mark in self._marks.items() if mark}
