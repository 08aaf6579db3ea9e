"""Keeps every page's facets up to date, on one thread in the background."""

import contextlib
import zlib
from collections.abc import Callable
from itertools import islice

import numpy as np

from sour.index.appraiser import Appraiser
from sour.index.background import Background
from sour.index.concepts import Concepts
from sour.index.embedder import Embedder
from sour.index.facet_rows import row_of
from sour.index.facet_table import FacetTable
from sour.index.indexer import Indexer
from sour.index.learned import last_learned, learn_anew
from sour.index.lessons import Corrections
from sour.index.staleness import stale_pages
from sour.index.vocabulary import Vocabulary
from sour.model.errors import SourError
from sour.model.home import Home
from sour.store.changes import any_between, changes_after, count_after, last_change, more_than
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.listings import listed_ids
from sour.store.pages import existing_ids
from sour.store.specimens import specimens
from sour.thesaurus.starter import outline

FORMAT = 1
"""Raise it when the classifier changes, and every page is classified again."""
_PAGES_A_STEP = 64
_LEARNS_EVERY = 100
"""It learns again when one page in this many has changed."""
_LOADS_SECONDS = 20
_FEW_NEW, _FEW_STALE = 50, 2_000
_SHORT_WAIT_SECONDS = 8


class Classifier(Background):
    """It follows the text index and the embedder through the queue of changes."""

    def __init__(
        self,
        db: Connections,
        home: Home,
        indexer: Indexer,
        embedder: Embedder,
        on_change: Callable[[], None],
    ) -> None:
        super().__init__("index of facets")
        self._db = db
        self._path = home.index / "facets.db"
        self._indexer = indexer
        self._embedder = embedder
        self._on_change = on_change
        self.appraiser = Appraiser(db, indexer, embedder)
        self._table: FacetTable | None = None
        self._concepts: Concepts | None = None
        self._applied: tuple[Vocabulary, Corrections] | None = None
        """What the table reflects, but for the stale pages."""
        self._stale: set[int] = set()
        self._unlearned: float = np.inf
        self._erased = -1
        self.reached = 0
        """The last change that the table has."""

    def _rules(self) -> tuple[Vocabulary, Corrections]:
        return self.appraiser.vocabularies.current(), self.appraiser.corrections()

    def _origin(self, vocabulary: Vocabulary, corrections: Corrections) -> str:
        shipped = zlib.crc32(outline().encode())
        return (
            f"{FORMAT} {shipped} {self._embedder.name} {vocabulary.edition} {corrections.edition}"
        )

    def _delete_file(self) -> None:
        self.close()
        self._table = self._concepts = self._applied = None
        self.reached = 0
        for path in self._path.parent.glob(f"{self._path.name}*"):
            path.unlink()

    def _open(self) -> None:
        self._path.parent.mkdir(exist_ok=True)
        table = self._table = FacetTable(self._path)
        library, change = table.db.state("library"), table.db.state("change") or 0
        if library not in (None, self._db.state("library_id")) or change > last_change(self._db):
            return self._delete_file()
        self.reached, self._erased = change, table.db.state("erasures") or 0
        unlearned = table.db.state("unlearned")
        self._unlearned = np.inf if unlearned is None else unlearned
        self.appraiser.vocabularies.learned = last_learned(table)
        return None

    def _take_in_rules(self, table: FacetTable) -> None:
        """Mark the pages that changed rules may alter. After a crash that is all of them."""
        now = vocabulary, corrections = self._rules()
        stale: set[int] | None = set()
        if not self._applied:
            if table.db.state("model") == self._embedder.name:
                rows = table.db.rows("select * from glosses")
                kept = {text: np.frombuffer(blob, np.float32) for text, blob in rows}
                self.appraiser.senses.field_vectors = kept
            if self.reached and table.db.state("origin") != self._origin(*now):
                stale, self._unlearned = None, np.inf
        elif now != self._applied:
            self._unlearned = np.inf
            with self._indexer.snapshot() as index:
                stale = stale_pages(self._applied[0], vocabulary, index, self._read(table))
                before, after = self._applied[1].by_url, corrections.by_url
                for url in before.keys() | after.keys():
                    if stale is not None and before.get(url) != after.get(url):
                        stale |= corrections.pupils(url, index, self.appraiser.meanings)
        self._stale |= existing_ids(self._db) if stale is None else stale
        self._applied = now

    def _classify(self, table: FacetTable, page_ids: list[int], change: int) -> None:
        stored = specimens(self._db, page_ids)
        found = self.appraiser.appraise({page: one.specimen for page, one in stored.items()})
        thesaurus = self.appraiser.vocabularies.current().thesaurus
        with table.db.transaction():
            table.put({page: row_of(stored[page], found[page], thesaurus) for page in stored})
            table.db.set_state("library", self._db.state("library_id"))
            table.db.set_state("change", change)
            table.db.set_state("unlearned", self._unlearned + len(stored))
        self._unlearned += len(stored)
        self._stale.difference_update(page_ids)
        self.reached = change

    def _erase(self, table: FacetTable, count: int) -> None:
        """Drop pages that are gone, those whose text may be, and what a gone page taught others."""
        changed = {page for _, page in changes_after(self._db, self.reached, -1)}
        advised = set(table.page_ids(advised=True))
        table.remove(set(table.page_ids()) - existing_ids(self._db) | changed | advised)
        self._stale |= advised
        with table.db.transaction():
            table.db.set_state("origin", table.db.state("origin") if not advised else None)
        self._learn(table)
        table.db.scrub()
        with table.db.transaction():
            table.db.set_state("erasures", count)
        self._erased = count

    def _learn(self, table: FacetTable) -> None:
        known = self.appraiser.vocabularies.current().thesaurus
        learned = learn_anew(table, known, but=listed_ids(self._db))
        if learned != self.appraiser.vocabularies.learned:
            self.appraiser.vocabularies.learned = learned
        self._unlearned = 0

    def _finish(self, table: FacetTable) -> None:
        assert self._applied
        vectors = self.appraiser.senses.field_vectors
        origin = self._origin(*self._applied)
        if table.db.state("origin") != origin or table.db.state("glosses") != len(vectors):
            with table.db.transaction():
                table.db.run("delete from glosses")
                rows = [(text, vector.tobytes()) for text, vector in vectors.items()]
                table.db.run_many("insert into glosses values (?, ?)", rows)
                table.db.set_state("glosses", len(vectors))
                table.db.set_state("model", self._embedder.name)
                table.db.set_state("origin", origin)
                table.db.set_state("unlearned", self._unlearned)
        if self._unlearned * _LEARNS_EVERY >= len(table.firsts):
            self._learn(table)

    def step(self) -> bool:
        if not (table := self._table) or not self._path.exists():
            if table:
                self._delete_file()
            self._open()
            return True
        if self._erased != (count := erasures(self._db)):
            self._erase(table, count)
        if not self._embedder.loaded:
            return False
        self._take_in_rules(table)
        ready = min(self._indexer.reached, self._embedder.reached)
        if self._indexer.is_far_behind():
            ready = 0
        changes = [c for c in changes_after(self._db, self.reached, _PAGES_A_STEP) if c[0] <= ready]
        stale = [*islice(self._stale, _PAGES_A_STEP - len(changes))]
        if changes or stale:
            self._wait_for_way()
            reached = changes[-1][0] if changes else self.reached
            self._classify(table, [page for _, page in changes] + stale, reached)
            if not self._has_work():
                self._on_change()
            return True
        if not self._has_work() or self._unlearned == np.inf:
            self._finish(table)
        return False

    def recover(self, *, damaged: bool) -> None:
        if damaged:
            self._delete_file()
        elif self._table:
            self._table.load()

    def relax(self) -> None:
        if self._table:
            self._table.db.relax()

    def waiting(self) -> int:
        """How many pages' facets are missing or out of date."""
        return count_after(self._db, self.reached) + len(self._stale)

    def _has_work(self) -> bool:
        return bool(self._stale or changes_after(self._db, self.reached, 1))

    def _is_settled(self, change: int) -> bool:
        table = self._table
        return (
            table is not None
            and self._applied == self._rules()
            and not self._stale
            and not any_between(self._db, self.reached, change)
            and self.has_erased(erasures(self._db))
            and (self._unlearned * _LEARNS_EVERY < len(table.firsts) or self._has_work())
        )

    def is_far_behind(self) -> bool:
        return len(self._stale) > _FEW_STALE or more_than(self._db, _FEW_NEW, after=self.reached)

    def catch_up(self, change: int, seconds: float) -> bool:
        """Wait until these changes and today's rules are taken in. False if the time ran out."""
        return self.wait_until(lambda: self._is_settled(change), seconds)

    def _read(self, table: FacetTable) -> Concepts:
        thesaurus, last = self.appraiser.vocabularies.thesaurus(), self._concepts
        now = table, table.version, thesaurus
        if not last or (last.table, last.version, last.thesaurus) != now:
            last = self._concepts = Concepts(table, thesaurus)
        return last

    def concepts(self, *, patient: bool = True) -> Concepts:
        """The facets as they stand, after a short wait for a few pages that are about to change."""
        self.wait_until(lambda: self._table, _LOADS_SECONDS)
        if patient:
            change = last_change(self._db)
            with contextlib.suppress(SourError):
                self.wait_until(
                    lambda: self._is_settled(change) or self.is_far_behind(),
                    _SHORT_WAIT_SECONDS,
                )
        if not (table := self._table):
            raise SourError("unavailable", "The index of facets is being rebuilt. Try again.")
        return self._read(table)

    def concepts_if_ready(self) -> Concepts | None:
        return self._read(table) if (table := self._table) else None

    def close(self) -> None:
        if self._table:
            self._table.db.close()
