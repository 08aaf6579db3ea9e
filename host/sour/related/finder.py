"""Gathers the pages that may relate to a subject, with the signals for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sour.index.concepts import Concepts
from sour.index.embedder import Semantics
from sour.index.model import gist
from sour.index.snapshot import READ, Snapshot
from sour.index.terms import Floats, Packed, pack_stems, telling_stems
from sour.model.text import Block, joined
from sour.related import scoring
from sour.related.reasons import Topics, reasons
from sour.related.subject import Subject, subject_of
from sour.related.ties import Ties, ties_of
from sour.store import links, pages
from sour.store.connections import Connections
from sour.words.languages import DEFAULT_LANGUAGE, stems
from sour.words.split import words
from sour_schema.results import RelatedPage

_POOL = 40
_NEIGHBOURS = 6
"""Pages of the same host that are read to recognise its boilerplate."""
_STEMS_TO_NAME = 6


class Pool(NamedTuple):
    pages: list[pages.Page]
    vectors: list[Packed]
    signals: scoring.Signals
    alike: Floats
    """TF-IDF cosines between the candidates."""
    ties: Ties


class Relater:
    def __init__(
        self,
        db: Connections,
        index: Snapshot,
        semantics: Semantics | None,
        concepts: Concepts | None = None,
    ) -> None:
        self._concepts = concepts
        self._db = db
        self._index = index
        self._semantics = semantics

    def subject(self, page: pages.Page) -> Subject:
        neighbours = [
            (other.title, pages.text_of(self._db, other))
            for other in pages.host_neighbours(self._db, page, _NEIGHBOURS)
        ]
        main = pages.text_of(self._db, page).main
        return subject_of(page.title, main, page.language, neighbours)

    def _embedding(self, subject: Subject, page: pages.Page | None) -> Floats | None:
        text = gist(subject.title, subject.blocks)
        if not self._semantics or not self._semantics.model.can_read(text, subject.language):
            return None
        model, meanings = self._semantics
        stored = (
            meanings.matrix([page.id])[0] if page and not subject.opens_with_boilerplate else None
        )
        return stored if stored is not None and stored.any() else model.embed(text)

    def gather(self, subject: Subject, page: pages.Page | None, limit: int) -> Pool:
        ties, size = ties_of(self._db, page) if page else Ties(), max(_POOL, 2 * limit)
        embedding = self._embedding(subject, page)
        ids = {*self._index.like(subject.stems, subject.packed, size), *ties.strongest(size // 2)}
        if self._index.is_mixed:
            ids.update(self._index.like(subject.stems, subject.packed, size, READ))
        if self._semantics and embedding is not None:
            ids.update(self._semantics.meanings.nearest(embedding, size // 2))
        if page:
            ids -= {page.id, *links.not_related(self._db, page)}
        vectors = self._index.vectors.of(ids)
        found = [p for p in pages.pages_by_id(self._db, vectors).values() if p.version_id]
        packed = [vectors[other.id] for other in found]
        names = [(subject.title, subject.language), *((p.title, p.language) for p in found)]
        titles = [pack_stems(telling_stems(stems(words(name), tongue))) for name, tongue in names]
        matrix, named = np.split(self._index.vectors.matrix([subject.packed, *packed, *titles]), 2)
        alike = matrix @ matrix.T
        degrees = links.degrees(self._db, [other.id for other in [*found, page] if other])

        def column(values: Iterable[float]) -> Floats:
            return np.fromiter(values, np.float32, len(found))

        def link(source: int, target: int) -> float:
            """A link says more the fewer its source has, and the fewer its target gets."""
            return float(max(1, degrees[source][1] * degrees[target][0]) ** -0.25)

        meaning = np.full(len(found), np.nan, np.float32)
        if self._semantics and embedding is not None:
            embeddings = self._semantics.meanings.matrix([other.id for other in found])
            meaning = np.where(embeddings.any(axis=1), embeddings @ embedding, meaning)
        own = page.id if page else 0
        signals = scoring.Signals(
            words=alike[0, 1:],
            breadth=scoring.breadth(matrix[0], matrix[1:], len(subject.stems)),
            meaning=meaning,
            titles=named[1:] @ named[0],
            mentioned=named[1:] @ matrix[0],
            cites=column(link(own, p.id) if p.id in ties.cites else 0 for p in found),
            cited_by=column(link(p.id, own) if p.id in ties.cited_by else 0 for p in found),
            cocited=column(ties.cocited.get(p.id, 0) for p in found),
            coupled=column(ties.coupled.get(p.id, 0) for p in found),
            nearness=column(scoring.url_nearness(page.url, p.url) if page else 0 for p in found),
            trail=column(p.id in ties.read_together for p in found),
        )
        return Pool(found, packed, signals, alike[1:, 1:], ties)

    def _shared_stems(self, subject: Subject, others: list[Packed]) -> Iterator[list[str]]:
        """For each other page, the stems that do most to make the two alike."""
        weights = self._index.vectors.weights
        order = np.argsort(subject.packed)
        keys, own = subject.packed[order] >> 8, weights(subject.packed)[order]
        for other in others:
            places = np.searchsorted(keys, other >> 8)
            shared = np.append(keys, -1)[places] == other >> 8
            best = np.argsort(-own[places[shared]] * weights(other[shared]))[:_STEMS_TO_NAME]
            yield [subject.stems[at] for at in order[places[shared][best]].tolist()]

    def _related(self, subject: Subject, page: pages.Page | None, limit: int) -> list[RelatedPage]:
        pool = self.gather(subject, page, limit)
        worth = scoring.scores(pool.signals, pool.alike)
        eligible = [
            row
            for row in np.flatnonzero(scoring.is_relevant(pool.signals)).tolist()
            if not (page and scoring.is_copy(pool.signals.words[row], page, pool.pages[row]))
        ]
        rows = scoring.pick(worth, pool.alike, pool.pages, eligible, limit)
        if not rows:
            return []
        topics, found = Topics(subject), []
        shared = self._shared_stems(subject, [pool.vectors[row] for row in rows])
        for (row, score), stems_shared in zip(rows.items(), shared, strict=True):
            other = pool.pages[row]
            text = f"{other.title}\n{joined(pages.text_of(self._db, other).main)}"
            names = topics.shared(stems_shared, text)
            concepts = self._concepts.shared(page.id, other.id) if self._concepts and page else []
            why = reasons(other.id, names, concepts, pool.ties)
            why += ["not read yet"] * (not other.visit_count)
            found.append(RelatedPage(other.url, other.title, round(score, 4), why))
        return found

    def to_page(self, page: pages.Page, limit: int) -> list[RelatedPage]:
        return self._related(self.subject(page), page, limit)

    def to_text(self, text: str, on: pages.Page | None, limit: int) -> list[RelatedPage]:
        """`on` is the page in which the text was selected, which is no news to its reader."""
        language = (on and on.language) or next(iter(self._index.languages), DEFAULT_LANGUAGE)
        found = self._related(subject_of("", [Block("paragraph", text)], language), None, limit + 1)
        return [other for other in found if not on or other.url != on.url][:limit]
