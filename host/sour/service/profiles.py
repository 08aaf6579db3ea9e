"""Puts together an abstract object's profile."""

from datetime import datetime

from sour.conceptualize.facets import facets
from sour.conceptualize.urls import canonical_url
from sour.index.entries import link_term
from sour.index.snapshot import term
from sour.model.errors import SourError
from sour.model.objects import identify
from sour.model.text import Text, joined
from sour.service.handlers import question
from sour.service.library import Library, not_found
from sour.store import pages
from sour.store.connections import Connections
from sour_schema.limits import MAX_RESULTS
from sour_schema.requests import Show
from sour_schema.results import Profile, Reference


def profile(db: Connections, url: str, linking: list[int]) -> Profile:
    """`linking` names the pages that refer to the URL, which makes it an object even if unread."""
    page = pages.page_by_url(db, url)
    linked_from = [other.url for other in pages.pages_by_id(db, linking).values()]
    if not page and not linked_from:
        raise not_found(url)
    identity = identify(url, page.media_type if page else "")
    found = Profile(
        url,
        identity.address,
        identity.type,
        identity.class_,
        identity.domains,
        linked_from=linked_from,
    )
    if not page:
        found.inserted_by = "link"
        found.facets = facets(identity.host, "", Text(), "")
        return found
    text = pages.text_of(db, page)
    found.title, found.language, found.cut_short = page.title, page.language, bool(page.cut_short)
    found.text, found.other_text = joined(text.main), joined(text.other)
    found.inserted_by, found.modifications = page.inserted_by, page.modifications
    found.inserted_at = datetime.fromisoformat(page.inserted_at)
    found.modified_at = datetime.fromisoformat(page.modified_at) if page.modified_at else None
    found.last_read = datetime.fromisoformat(page.last_read)
    found.visit_details = pages.visits_of(db, page)
    found.visits = [visit.at for visit in found.visit_details]
    found.versions = pages.versions_of(db, page)
    found.facets = facets(page.host, page.title, text, page.language)
    for reference in pages.references_of(db, page):
        group = found.members if reference.label == "Member Of" else found.links
        group.append(Reference(reference.label, reference.url))
    return found


@question
def show(library: Library, request: Show) -> Profile:
    url = canonical_url(request.url)
    try:
        with library.indexer.snapshot() as index:
            linking = list(index.best(term("links", link_term(url)), MAX_RESULTS))
    except SourError:
        # What was stored can always be read, even when no index can be made.
        if not library.find_page(url):
            raise
        linking = []
    return profile(library.db, url, linking)
