"""Gathers the pages that may relate to a subject, with the signals for each."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from sour.index.boilerplate import Content, Own, own_part
from sour.index.concepts import Concepts
from sour.index.embedder import Semantics
from sour.index.meanings import digest
from sour.index.model import gist
from sour.index.snapshot import READ, Snapshot
from sour.index.terms import Floats, Packed
from sour.model.text import Block, joined
from sour.related import scoring
from sour.related.reasons import Topics, reasons, shared_stems
from sour.related.subject import Subject, subject_of
from sour.related.ties import Ties, ties_of
from sour.store import links, pages
from sour.store.connections import Connections
from sour.words.languages import DEFAULT_LANGUAGE
from sour_schema.results import RelatedPage

_POOL = 40


class Pool(NamedTuple):
    subject: Subject
    pages: list[pages.Page]
    vectors: Sequence[Packed]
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

    def _embedding(self, text: str, language: str) -> Floats | None:
        can_read = self._semantics and self._semantics.model.can_read(text, language)
        return self._semantics.model.embed(text) if self._semantics and can_read else None

    def _embedding_of(self, page: pages.Page, own: Own) -> Floats | None:
        """The stored one, unless it was made before the site's boilerplate could be known."""
        if not self._semantics:
            return None
        stored = self._semantics.meanings.digest_of(page.id)
        if stored is None or (own.gist != own.opening and stored == digest(own.opening)):
            return self._embedding(own.gist, page.language)
        embedding: Floats = self._semantics.meanings.matrix([page.id])[0]
        return embedding

    def _candidates(
        self, subject: Subject, embedding: Floats | None, ties: Ties, size: int
    ) -> set[int]:
        like = partial(self._index.like, subject.stems, subject.packed.text, size)
        ids = {*like()}
        if self._index.may_crowd_out_read(ids):
            ids.update(like(READ))
        ids.update(ties.strongest(size // 2))
        if self._semantics and embedding is not None:
            ids.update(self._semantics.meanings.nearest(embedding, size // 2))
        return ids

    def _gather(
        self, subject: Subject, embedding: Floats | None, page: pages.Page | None, limit: int
    ) -> Pool:
        ties = ties_of(self._db, page) if page else Ties()
        ids = self._candidates(subject, embedding, ties, max(_POOL, 2 * limit))
        if page:
            ids -= {page.id, *links.not_related(self._db, page)}
        vectors = self._index.vectors.of(ids)
        found = [p for p in pages.pages_by_id(self._db, vectors).values() if p.version_id]
        order = [other.id for other in found]
        texts, titles = zip(subject.packed, *map(vectors.__getitem__, order), strict=True)
        matrix, named = np.split(self._index.vectors.matrix(texts + titles), 2)
        alike = matrix @ matrix.T
        cites, cited_by = ties.strengths(self._db, page, order) if page else ({}, {})

        def column(values: Mapping[int, float]) -> Floats:
            return np.fromiter(map(values.get, order, repeat(0)), np.float32, len(order))

        meaning = np.full(len(found), np.nan, np.float32)
        if self._semantics and embedding is not None:
            embeddings = self._semantics.meanings.matrix(order)
            meaning = np.where(embeddings.any(axis=1), embeddings @ embedding, meaning)
        beside = [other for other in found if page and other.host == page.host]
        signals = scoring.Signals(
            words=alike[0, 1:],
            breadth=scoring.breadth(matrix[0], matrix[1:], len(subject.stems)),
            meaning=meaning,
            titles=named[1:] @ named[0],
            mentioned=named[1:] @ matrix[0],
            cites=column(cites),
            cited_by=column(cited_by),
            cocited=column(ties.cocited),
            coupled=column(ties.coupled),
            nearness=column({p.id: scoring.url_nearness(page.url, p.url) for p in beside if page}),
            trail=column(dict.fromkeys(ties.read_together, 1)),
        )
        return Pool(subject, found, texts[1:], signals, alike[1:, 1:], ties)

    def pool_for(self, page: pages.Page, limit: int) -> Pool:
        own = own_part(self._db, page)
        subject = subject_of(own.content, page.language)
        return self._gather(subject, self._embedding_of(page, own), page, limit)

    def _related(self, pool: Pool, page: pages.Page | None, limit: int) -> list[RelatedPage]:
        worth = scoring.scores(pool.signals, pool.alike)
        eligible = [
            row
            for row in np.flatnonzero(scoring.is_relevant(pool.signals)).tolist()
            if not (page and scoring.is_copy(pool.signals.words[row], page, pool.pages[row]))
        ]
        rows = scoring.pick(worth, pool.alike, pool.pages, eligible, limit)
        if not rows:
            return []
        topics, found = Topics(pool.subject), []
        shared = shared_stems(self._index.vectors, pool.subject, [pool.vectors[r] for r in rows])
        for (row, score), stems in zip(rows.items(), shared, strict=True):
            other = pool.pages[row]
            names = topics.shared(stems, partial(self._text_of, other))
            concepts = self._concepts.shared(page.id, other.id) if self._concepts and page else []
            why = reasons(other.id, names, concepts, pool.ties)
            why += ["not read yet"] * (not other.visit_count)
            found.append(RelatedPage(other.url, other.title, round(score, 4), why))
        return found

    def _text_of(self, page: pages.Page) -> str:
        return f"{page.title}\n{joined(pages.text_of(self._db, page).main)}"

    def to_page(self, page: pages.Page, limit: int) -> list[RelatedPage]:
        return self._related(self.pool_for(page, limit), page, limit)

    def to_text(self, text: str, on: pages.Page | None, limit: int) -> list[RelatedPage]:
        """`on` is the page in which the text was selected, which is no news to its reader."""
        language = (on and on.language) or next(iter(self._index.languages), DEFAULT_LANGUAGE)
        content = Content("", [Block("paragraph", text)])
        embedding = self._embedding(gist(*content), language)
        pool = self._gather(subject_of(content, language), embedding, None, limit + 1)
        found = self._related(pool, None, limit + 1)
        return [other for other in found if not on or other.url != on.url][:limit]
