"""Gathers all that the library knows of pages, for the text index."""

from collections.abc import Iterator

from sour.index.entries import Sources
from sour.model.text import Text
from sour.store import batches, pages
from sour.store.annotations import Annotations, annotations_of
from sour.store.connections import Connections
from sour.store.links import anchors_to


def sources_of(db: Connections, page_ids: list[int]) -> Iterator[Sources | None]:
    """None for a page that has gone. Most of a history's pages need no query of their own."""
    found, mentioned = pages.pages_by_id(db, page_ids), batches.mentioned(db, page_ids)
    visits = batches.visits_by_page(db, page_ids)
    for page in map(found.get, page_ids):
        if not page:
            yield None
            continue
        has_text, is_mentioned = page.version_id is not None, page.id in mentioned
        yield Sources(
            page,
            pages.text_of(db, page) if has_text else Text(),
            pages.other_versions(db, page) if has_text else [],
            pages.references_of(db, page) if has_text else [],
            anchors_to(db, page) if is_mentioned else [],
            visits[page.id],
            annotations_of(db, page.url) if is_mentioned else Annotations([], "", []),
        )
