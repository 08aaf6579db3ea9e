"""Turns pages into a document of each format, piece by piece."""

from collections.abc import Iterator
from itertools import chain

from sour.formats.cbl import HEADER, cbl_lines
from sour.formats.entries import Saved
from sour.formats.library_records import library_records
from sour.formats.netscape import bookmark_html
from sour.formats.tables import Row, table
from sour.service.exporting.notes import last_read, page_note, saved_as
from sour.service.handlers import Report
from sour.store import pages, statements
from sour.store.connections import Connections
from sour.store.kept import page_ids
from sour_schema.bookmarks import Bookmark
from sour_schema.exchange import ExportFormat

_PAGES_A_READ = 200


class Selection:
    def __init__(self, db: Connections, ids: list[int] | None, report: Report) -> None:
        """With no ids, the whole library."""
        self._db = db
        self._whole = ids is None
        self._report = report
        self.ids = page_ids(db) if ids is None else ids

    def pages(self) -> Iterator[pages.Page]:
        for start in range(0, len(self.ids), _PAGES_A_READ):
            self._report(start / len(self.ids))
            ids = self.ids[start : start + _PAGES_A_READ]
            yield from filter(None, map(pages.pages_by_id(self._db, ids).get, ids))

    def _cbl(self) -> Iterator[bytes]:
        yield HEADER
        for done, record in enumerate(library_records(self._db, None if self._whole else self.ids)):
            self._report(min(done / max(len(self.ids), 1), 1))
            yield cbl_lines(record)

    def _bookmarks(self) -> Iterator[Saved]:
        db, marked = self._db, {mark.url for mark in statements.every(self._db, Bookmark)}
        marks = [s for page in self.pages() if page.url in marked for s in saved_as(db, page)]
        others = (saved_as(db, page)[0] for page in self.pages() if page.url not in marked)
        return chain(sorted(marks, key=lambda saved: saved.folders or ()), others)

    def _rows(self) -> Iterator[Row]:
        for page in self.pages():
            for saved in saved_as(self._db, page):
                yield Row(saved, page.visit_count, last_read(page))

    def document(self, kind: ExportFormat) -> Iterator[bytes]:
        match kind:
            case "cbl":
                return self._cbl()
            case "bookmarks":
                return map(str.encode, bookmark_html(self._bookmarks()))
            case "csv":
                return map(str.encode, table(self._rows()))
            case "markdown":
                return (f"{page_note(self._db, page)}\n".encode() for page in self.pages())
