"""One build of the text index and its term vectors, in a folder of its own."""

import contextlib
import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import Self

import tantivy

from sour.index.checksums import Checksums
from sour.index.derived import open_derived
from sour.index.entries import SCHEMA, Sources, entry
from sour.index.segments import TERMS
from sour.index.snapshot import Snapshot, among, none_of
from sour.index.terms import PageStems, TermVectors
from sour.model.memory import give_back
from sour.store.connections import Connections

FORMAT = 3
"""Raise it when entries or words change, and every index is rebuilt."""

PAGES_A_COMMIT = 2000

_FEW_PAGES = 100
_WRITER_BYTES = 48_000_000


def new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix="text-", dir=parent))


class Generation:
    def __init__(self, folder: Path, db: Connections, checksums: Checksums) -> None:
        self.folder = folder
        self.checksums = checksums
        self._db = db
        self._vectors = TermVectors(self._db)
        self._writer: tantivy.IndexWriter | None = None
        self._unsaved: dict[int, PageStems] = {}
        self.library = self._db.state("library")
        self.erasures: int = self._db.state("erasures") or 0
        self.saved: int = self._db.state("change") or 0
        """The last change that searches see."""
        self.taken = self.saved
        """The last change that was added."""
        self._index: tantivy.Index | None = None
        self.snapshot: Snapshot | None = None
        """None while it relaxes."""
        self.open()

    def open(self) -> tantivy.Index:
        if not self._index:
            index = tantivy.Index(SCHEMA, str(self.folder))
            index.config_reader("manual")
            self._index, self.snapshot = index, Snapshot(index.searcher(), self._vectors)
        return self._index

    def relax(self) -> None:
        """An open index polls its folder, and what was read of its files counts as memory."""
        if self.taken == self.saved and not self._unsaved:
            self.rest()
            self._index = self.snapshot = None
            self._db.relax()

    @classmethod
    def begin(cls, folder: Path, library: str, erasures: int, change: int = 0) -> Self:
        """In a folder that is empty, or that holds the pages up to that change."""
        db = open_derived(folder / TERMS)
        generation = cls(folder, db, Checksums(folder, db))
        generation.library, generation.erasures = library, erasures
        generation.saved = generation.taken = change
        return generation

    @classmethod
    def reopen(cls, folder: Path) -> Self:
        """Open a finished build of today's format, whole and undamaged, or raise."""
        with contextlib.ExitStack() as on_failure:
            db = open_derived(folder / TERMS)
            on_failure.callback(db.close)
            if db.state("finished") != FORMAT:
                raise ValueError("unfinished, or of another format")
            checksums = Checksums(folder, db)
            checksums.check_changed()
            generation = cls(folder, db, checksums)
            on_failure.pop_all()
        return generation

    @property
    def size(self) -> int:
        return self.open().searcher().num_docs

    @property
    def unsaved(self) -> int:
        return len(self._unsaved)

    def _writing(self) -> tantivy.IndexWriter:
        self._writer = self._writer or self.open().writer(_WRITER_BYTES, num_threads=1)
        return self._writer

    def add(self, sources: Sources) -> None:
        document, self._unsaved[sources.page.id] = entry(sources)
        self._writing().delete_documents_by_term("id", sources.page.id)
        self._writing().add_document(document)

    def hide_all_but(self, page_ids: set[int]) -> None:
        """The other pages stop matching, though their bytes stay in the files."""
        self._writing().delete_documents_by_query(none_of(among(page_ids)))
        self._unsaved = {page: one for page, one in self._unsaved.items() if page in page_ids}
        self._vectors.remove_all_but(page_ids)
        self.save(finished=True)

    def save(self, *, finished: bool) -> None:
        """Commit. The place in the queue is written last, so a crash skips no page."""
        if self._writer:
            self._writer.commit()
        with self._vectors.putting(self._unsaved):
            self._db.set_state("library", self.library)
            self._db.set_state("erasures", self.erasures)
            self._db.set_state("change", self.taken)
            self._db.set_state("finished", FORMAT if finished else None)
        was_large, self._unsaved = len(self._unsaved) > _FEW_PAGES, {}
        self.open().reload()
        self.snapshot = Snapshot(self.open().searcher(), self._vectors)
        self.saved = self.taken
        if was_large:
            give_back()

    def rest(self) -> None:
        """Let go of the writer's memory and threads, and of whatever it has not saved."""
        writer, self._writer = self._writer, None
        self._unsaved, self.taken = {}, self.saved
        if writer:
            with contextlib.suppress(ValueError):
                writer.wait_merging_threads()

    def close(self) -> None:
        self.rest()
        # Both only make the next start quicker, so a full disk need not be reported.
        with contextlib.suppress(OSError, sqlite3.Error):
            self.checksums.remember()
            self._vectors.keep_frequencies()
        self._db.close()

    def delete(self) -> None:
        self.rest()
        self._db.close()
        self._index = self.snapshot = None  # Windows will not delete a file that is mapped.
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(self.folder)
