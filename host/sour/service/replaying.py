"""Decides which tabs a replay opens."""

from sour.conceptualize.urls import parse_url
from sour.model.errors import SourError
from sour.service.library import Library
from sour_schema.limits import MAX_RESULTS
from sour_schema.messages import Tab
from sour_schema.replay import Replay
from sour_schema.requests import Search


def tabs_for(library: Library, request: Replay) -> list[Tab]:
    """In order, and as the person wrote them: an anchor or a tracking parameter stays."""
    urls = list(request.urls)
    if request.query is not None:
        urls += [hit.url for hit in library.answer(Search(request.query, request.limit)).hits]
        if not urls:
            raise SourError("not_found", "No page matches the query. Try other words.")
    if not 0 < len(urls) <= MAX_RESULTS:
        raise SourError("bad_input", f"Give a query, or from 1 to {MAX_RESULTS:,} URLs.")
    parsed = [parse_url(url) for url in urls]
    for url in parsed:
        if url.protocol not in ("http:", "https:", "file:"):
            raise SourError("bad_input", f"Only web and file URLs are opened, not {url.href}.")
    stored = {url.href: library.find_page(url.href) for url in parsed}
    titles = {url: page.title for url, page in stored.items() if page}
    return [Tab(url.href, titles.get(url.href) or url.href) for url in parsed]
