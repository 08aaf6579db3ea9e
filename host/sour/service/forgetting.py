"""Forgets pages and visits."""

from sour.conceptualize.urls import canonical_url, site_name
from sour.model.errors import SourError
from sour.model.settings import load_settings
from sour.query.dates import parse_time
from sour.service.finding import matching_pages
from sour.service.handlers import change
from sour.service.library import Library
from sour.store import forgetting, pages
from sour_schema.messages import LibraryChanged
from sour_schema.requests import Forget
from sour_schema.results import Forgotten


@change
def forget(library: Library, request: Forget) -> Forgotten:
    """Out of every result on return. `wait_until_erased` tells when the bytes have gone."""
    urls = {canonical_url(url) for url in request.urls} or None
    if request.query is not None:
        found = pages.pages_by_id(library.db, matching_pages(library, request.query))
        matching = {page.url for page in found.values()}
        urls = matching if urls is None else urls & matching
    site = None if request.site is None else site_name(request.site)
    since = None if request.since is None else parse_time(request.since)
    if (urls, site, since) == (None, None, None):
        raise SourError("bad_input", "Say what to forget: URLs, a site, a query or a time.")
    scope = forgetting.Scope(urls, site, since)
    if request.count_only:
        return forgetting.count(library.db, scope)
    shared = load_settings(library.home).sync_folder is not None
    forgotten = library.write(lambda: forgetting.forget(library.db, scope, shared=shared))
    library.wake()
    library.announce(LibraryChanged(forgot=True))
    return forgotten
