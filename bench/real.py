"""The real pages that made-up libraries are cut from, held in a small library of their own."""

import contextlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.homes import new_home
from sour.index.facet_table import FacetTable, Row
from sour.model.home import Home
from sour.model.text import Block, Metadata
from sour.service.library import Library
from sour.store.pages import existing_ids, pages_by_id, text_of
from sour_schema.exchange import Import

_PASSAGE_WORDS = 50
_LONGEST_BLOCK = 1000


class Passage(NamedTuple):
    blocks: list[Block]
    words: int


class RealPage(NamedTuple):
    host: str
    title: str
    passages: list[Passage]
    metadata: Metadata
    vector: np.ndarray
    facets: Row


def _passages(blocks: list[Block]) -> list[Passage]:
    found, run, words = [], [], 0
    for block in blocks:
        run.append(Block(block.kind, block.text[:_LONGEST_BLOCK], block.level))
        words += len(run[-1].text.split())
        if words >= _PASSAGE_WORDS:
            found.append(Passage(run, words))
            run, words = [], 0
    return found


def _facets(table: FacetTable, page_id: int) -> Row:
    values = [(slot, table.terms[term][1], part) for slot, term, part in table.values_of(page_id)]
    return Row(values, table.attributes_of(page_id), 0, False)


def real_pages(folder: Path, sources: list[Path]) -> list[RealPage]:
    """Those in English with a title and some text. The sources are read only the first time."""
    done = folder / "imported"
    with contextlib.closing(Library(Home(folder) if done.exists() else new_home(folder))) as real:
        if not done.exists():
            real.answer(Import([str(path.absolute()) for path in sources]))
            done.touch()
        real.wait_for_model()
        real.catch_up(lambda _: None)
        assert real.embedder.semantics
        ids, table, found = sorted(existing_ids(real.db)), real.concepts().table, []
        pages = pages_by_id(real.db, ids)
        for page_id, vector in zip(ids, real.embedder.semantics.meanings.matrix(ids), strict=True):
            page = pages[page_id]
            text = text_of(real.db, page)
            if page.title and vector.any() and (passages := _passages(text.main)):
                facets = _facets(table, page_id)
                found.append(
                    RealPage(page.host, page.title, passages, text.metadata, vector, facets)
                )
        return found
