"""Makes a library of any size to time, first its database and then its indexes.

`bench.synthetic` makes up the pages. The product's own code stores them and builds the text index.
Two things are derived, since working them out would take hours:

- A page's vector is a mix of those of three real pages that gave it text, plus noise.
- Past 20,000 pages, its facets are those of the chief of these real pages, but for its site.
"""

import contextlib
import json
import random
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from unittest import mock

import numpy as np

from bench.homes import new_home
from bench.ranking import read_cases
from bench.real import RealPage
from bench.synthetic import ORIGINS, Reader, query_for
from sour.conceptualize.facets import site_facet
from sour.index.classifier import Classifier
from sour.index.embedder import Embedder
from sour.index.facet_table import FacetTable, Row
from sour.index.indexer import Indexer
from sour.model.home import Home
from sour.model.kept import KeptPage
from sour.model.settings import load_settings
from sour.service.library import Library
from sour.store import origins
from sour.store.changes import last_change
from sour.store.connections import Connections
from sour.store.database import open_database
from sour.store.merging import merge_pages
from sour.store.specimens import Stored, specimens
from tests.support import until

_QUERIES = 300
_BATCH = 1024
_MOST_CLASSIFIED = 20_000
_SHARES = np.array([1, 0.5, 0.5], np.float32)
_NOISE = 0.02
"""In each of 384 dimensions, which leaves a cosine of about 0.93."""


class Large:
    """A folder with a library in `home/`, and beside it queries and what its indexes come from."""

    def __init__(self, folder: Path, count: int) -> None:
        self.count = count
        self.home = Home(folder / "home")
        self._queries = folder / "large.search.jsonl"
        self._origins = folder / "origins.npy"

    def _noting_queries(self, pages: Iterator[KeptPage]) -> Iterator[KeptPage]:
        chance, queries = random.Random(0), []
        asked = set(chance.sample(range(self.count), min(_QUERIES, self.count)))
        for number, page in enumerate(pages):
            if number in asked and (query := query_for(page.versions[0], chance)):
                queries.append(json.dumps({"ask": query}) + "\n")
            yield page
        self._queries.write_text("".join(queries))

    def queries(self) -> list[str]:
        return [case["ask"] for case in read_cases(self._queries)]

    def make(self, real: list[RealPage]) -> None:
        """Only what is missing, such as a text index of today's format."""
        self._make_database(real)
        self._derive(real)
        with contextlib.closing(Library(self.home)) as library:
            library.wait_for_model()
            library.indexer.catch_up(last_change(library.db))
            library.catch_up(lambda _: None)
            until(lambda: not library.busy, seconds=3600)  # It gathers the index's segments.

    def _make_database(self, real: list[RealPage]) -> None:
        """Does nothing if that was finished before."""
        if self._origins.exists():
            return
        shutil.rmtree(self.home.root, ignore_errors=True)
        reader = Reader(real, self.count)
        pages = self._noting_queries(reader.pages())
        with (
            contextlib.closing(open_database(new_home(self.home.root))) as db,
            mock.patch("sour.store.first_texts.queue_targets"),  # Every page is in the queue.
        ):
            for pragma in ("synchronous = off", "secure_delete = off", "cache_size = -600000"):
                db.writer.execute(f"pragma {pragma}")
            while True:
                # A commit writes most of the index of links again, so there are few.
                with db.transaction():
                    for _ in range(64):
                        batch = [*islice(pages, _BATCH)]
                        merge_pages(db, batch, awaited_by="bench")
                if not batch:
                    break
            origins.link(db, "bench", give_up=True)
        np.save(self._origins, np.reshape(reader.origins, (-1, ORIGINS)))

    def _batches(self) -> Iterator[tuple[range, np.ndarray]]:
        """Page ids, which count from 1, and a row of origins for each."""
        behind = np.load(self._origins)
        for start in range(0, self.count, _BATCH):
            rows = behind[start : start + _BATCH]
            yield range(start + 1, start + 1 + len(rows)), rows

    def _derive_vectors(self, db: Connections, embedder: Embedder, real: list[RealPage]) -> None:
        assert embedder.semantics
        meanings, noise = embedder.semantics.meanings, np.random.default_rng(0)
        vectors = np.array([page.vector for page in real])
        for ids, rows in self._batches():
            mixed = _SHARES @ vectors[rows]
            mixed /= np.linalg.norm(mixed, axis=1, keepdims=True)
            mixed += noise.normal(0, _NOISE, mixed.shape)
            for page_id, vector in zip(ids, mixed, strict=True):
                meanings.put(page_id, 0, vector)
        embedder._save(meanings, change=last_change(db))

    def _derive_facets(self, db: Connections, table: FacetTable, real: list[RealPage]) -> None:
        def row(page: Stored, chief: Row) -> Row:
            values = [value for value in chief.values if value[0] != "site"]
            values += [("site", site.term, site.degree) for site in site_facet(page.specimen.url)]
            return chief._replace(values=values, last_read=page.last_read)

        for ids, rows in self._batches():
            chiefs = zip(sorted(specimens(db, ids).items()), rows[:, 0], strict=True)
            with table.db.transaction():
                table.put({number: row(page, real[at].facets) for (number, page), at in chiefs})
        with table.db.transaction():
            table.db.set_state("library", db.state("library_id"))
            table.db.set_state("change", last_change(db))

    def _derive(self, real: list[RealPage]) -> None:
        """The vectors and the facets, unless they are there."""
        model = load_settings(self.home).model
        with contextlib.closing(open_database(self.home)) as db:
            indexer = Indexer(db, self.home.index, lambda: None)
            embedder = Embedder(db, self.home, model, indexer, lambda: None)
            embedder.step()  # The first step opens its file.
            if embedder.waiting() >= self.count:
                self._derive_vectors(db, embedder, real)
            # With no text index open, the classifier takes no page, and only marks its file.
            classifier = Classifier(db, self.home, indexer, embedder, lambda: None)
            while classifier.step():
                pass
            if classifier.waiting() >= self.count > _MOST_CLASSIFIED:
                self._derive_facets(db, classifier.concepts(patient=False).table, real)
            classifier.close()
            embedder.close()
