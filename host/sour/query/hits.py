"""Presents a page as a search result."""

from datetime import datetime

from sour.query.snippets import Passages, passage_url
from sour.store import pages
from sour.store.connections import Connections
from sour.store.listings import listings_of, origin_of
from sour_schema.results import Hit


def hit(db: Connections, page: pages.Page, score: float, passages: Passages) -> Hit:
    text = pages.text_of(db, page)
    snippet = passages.best(text.main + text.other, page.title, page.language)
    if passages.terms and not snippet.highlights:
        for title, earlier in pages.other_versions(db, page):
            older = passages.best(earlier.main + earlier.other, title, page.language)
            if older.highlights:
                snippet = older._replace(quoted="")
                break
    origin = "" if page.version_id else origin_of(listings_of(db, [page.id]).get(page.id, []))
    return Hit(
        url=page.url,
        title=page.title,
        snippet=f"Listed in {origin}" if origin else snippet.text,
        score=round(score, 4),
        highlights=snippet.highlights,
        passage_url=passage_url(page.url, snippet.quoted),
        last_read=datetime.fromisoformat(page.last_read),
        read=page.visit_count > 0,
        origin=origin,
    )
