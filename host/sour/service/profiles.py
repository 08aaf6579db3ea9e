"""Puts together an abstract object's profile."""

import contextlib
from datetime import datetime

from sour.conceptualize.classes import declared
from sour.conceptualize.urls import host_of
from sour.extract.linked_data import advertised
from sour.model.errors import SourError
from sour.model.objects import identify
from sour.model.text import Metadata, joined
from sour.service.concepts.facets import facets_of
from sour.service.handlers import question
from sour.service.library import Library
from sour.store import classes, pages, pings
from sour.store.annotations import annotations_of
from sour.store.connections import Connections
from sour.store.listings import listings_of, origin_of
from sour_schema.limits import MAX_RESULTS
from sour_schema.requests import Show
from sour_schema.results import Filing, Profile, Reference


def _add_page(db: Connections, found: Profile, page: pages.Page) -> None:
    text = pages.text_of(db, page)
    found.title, found.language, found.cut_short = page.title, page.language, bool(page.cut_short)
    found.text, found.other_text = joined(text.main), joined(text.other)
    found.attributes = declared(text.metadata, page.language)
    found.inserted_by, found.modifications = page.inserted_by, page.modifications
    found.inserted_at = datetime.fromisoformat(page.inserted_at)
    found.modified_at = datetime.fromisoformat(page.modified_at) if page.modified_at else None
    found.last_read = datetime.fromisoformat(page.last_read) if page.visit_count else None
    found.visit_details = pages.visits_of(db, page)
    found.visits = [visit.at for visit in found.visit_details]
    found.versions = pages.versions_of(db, page)
    found.vocabularies = text.metadata.vocabularies
    found.rdf_links = advertised(page.url, text.metadata.rdf_links)
    listings = listings_of(db, [page.id]).get(page.id, [])
    found.origin = origin_of(listings)
    references = [Reference(one.label, one.url) for one in pages.references_of(db, page)]
    for url in dict.fromkeys(url for listing in listings for url in listing.citation.links):
        references.append(Reference("Member Of" if host_of(url) == page.host else "Part Of", url))
    for reference in references:
        group = found.members if reference.label == "Member Of" else found.links
        group.append(reference)


def _named_by_pings(db: Connections, url: str) -> dict[str, str]:
    """The people, projects and posts whose own page this is, as pinged documents say."""
    said = Metadata()
    for document in pages.pages_by_id(db, pings.citing(db, url)).values():
        anchors = {link.anchor for link in pages.references_of(db, document) if link.url == url}
        for kind, names in pages.text_of(db, document).metadata.names.items():
            said.names[kind] += [n for n in names if n in anchors and n not in said.names[kind]]
    return declared(said, "")


def profile(library: Library, url: str) -> Profile:
    """Of a canonical URL, without the pages that link to it."""
    db, page = library.db, pages.page_by_url(library.db, url)
    identity = identify(url, page.media_type if page else "")
    found = Profile(
        url, identity.address, identity.type, identity.class_, identity.domains, inserted_by="link"
    )
    if page:
        _add_page(db, found, page)
    found.facets = facets_of(library, url)
    found.classes, found.attributes = classes.classes_and_attributes(
        db, classes.hierarchy(db), url, found.class_, _named_by_pings(db, url) | found.attributes
    )
    found.tags, found.note, bookmarks = annotations_of(db, url)
    found.bookmarks = [Filing(one.folders, one.title, one.added) for one in bookmarks]
    return found


@question
def show(library: Library, request: Show) -> Profile:
    found = profile(library, library.known_object(request.url))
    # What was stored can always be read, even when no index can be made.
    with contextlib.suppress(SourError):
        linking = pages.pages_by_id(library.db, library.referring(found.url, MAX_RESULTS))
        found.linked_from = [other.url for other in linking.values()]
    return found
