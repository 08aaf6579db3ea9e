"""The real pages that made-up libraries are cut from, held in a small library of their own."""

import contextlib
import gzip
import json
from collections.abc import Iterable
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


def articles(data: Path) -> dict[str, bytes]:
    """The markup of real articles, by their addresses."""
    folder = data / "extraction"
    return {
        case["url"]: gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes())
        for name, case in json.loads((folder / "ground-truth.json").read_bytes()).items()
    }


def write_pages(path: Path, pages: Iterable[tuple[str, str]]) -> None:
    """As a CBL file for `sour import`, from each page's address and markup."""
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as file:
        for url, html in pages:
            record = {"type": "page", "url": url, "at": "2026-06-01T12:00:00Z", "html": html}
            print(json.dumps(record), file=file)


def real_pages(folder: Path, data: Path) -> list[RealPage]:
    """Those with a title, some text and a vector. The data is read only the first time."""
    done = folder / "imported"
    with contextlib.closing(Library(Home(folder) if done.exists() else new_home(folder))) as real:
        if not done.exists():
            news = folder / "articles.cbl.gz"
            write_pages(news, ((url, html.decode()) for url, html in articles(data).items()))
            sources = [*sorted((data / "ranking").glob("*.cbl.gz")), news]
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
