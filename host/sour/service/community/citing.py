"""Makes a collection's pages into citations, with nothing in them that only the person knows."""

import hashlib
import re
from itertools import islice

import msgspec

from sour.conceptualize.clues import Specimen
from sour.conceptualize.facets import Facets
from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.objects import identify
from sour.model.text import joined
from sour.privacy.sites import judge_url
from sour.robot.publicity import looks_public
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store import collections, pages, publishing
from sour.store.pages import Page
from sour.store.rules import load_rules
from sour.store.specimens import specimens
from sour.thesaurus.keys import plain_words, term_key
from sour.thesaurus.network import Thesaurus
from sour_schema.directory import (
    MOST_CITATIONS,
    ONLY_READ,
    Citation,
    DirectoryPreview,
    FuzzyAttribute,
    PreviewDirectory,
)
from sour_schema.pings import Discarded
from sour_schema.thesaurus import FACETS

_MOST_LINKS = 30
_MOST_TERMS = 15
_PAGES_A_STEP = 200
_MAIL_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def _attributes(found: Facets, page: Specimen, thesaurus: Thesaurus) -> list[FuzzyAttribute]:
    """A term of the person's own making, in a correction or the thesaurus, stays private."""
    written = " ".join([page.title, *page.text.metadata.keywords, joined(page.text.main)[:20_000]])
    on_page = "".join(plain_words(written))

    def is_common(facet: str, term: str) -> bool:
        if facet == "site":
            return term in page.url
        concept = thesaurus.find(term)
        return bool(concept and concept.is_shipped) or term_key(term) in on_page

    return [
        FuzzyAttribute(facet, value.term[:200], value.degree)
        for facet in FACETS
        for value in found[facet][:_MOST_TERMS]
        if is_common(facet, value.term)
    ]


class _Citer:
    def __init__(self, library: Library, request: PreviewDirectory) -> None:
        self._library, db = library, library.db
        self._request = request
        self._sites = load_rules(db).sites
        self._left_out = set(map(canonical_url, request.leave_out))
        self._named = {source.url for source in collections.sources(db, request.collection)}
        self.members = pages.pages_by_id(db, collections.page_ids(db, request.collection))
        self._zones = publishing.zones_seen_by_robot(db, self.members)

    def _is_public(self, url: str) -> bool:
        return looks_public(url) and judge_url(url, self._sites).action in ("look", "allow")

    def objection(self, page: Page) -> str:
        zone = self._zones.get(page.id)
        if page.url in self._left_out:
            return "you left it out"
        if not looks_public(page.url) or zone not in (None, "public"):
            return "it is not on the public web"
        if not self._is_public(page.url) or judge_url(page.url, {}).action != "look":
            return "its site is private or blocked"
        if not page.version_id:
            return "it has not been fetched"
        is_chosen = self._request.with_read or page.url in self._named
        return "" if zone or is_chosen else ONLY_READ

    def _links(self, page: Page, entries: set[str]) -> list[str]:
        """A page that the person's browser showed may hold links that are meant for them alone."""
        found = (
            link.url
            for link in pages.references_of(self._library.db, page)
            if link.anchor is not None and link.url not in self._left_out
            if link.url in entries or (page.id in self._zones and self._is_public(link.url))
        )
        return list(islice(found, _MOST_LINKS))

    def citations(self, batch: list[Page], entries: set[str]) -> list[Citation]:
        appraiser = self._library.classifier.appraiser
        stored = specimens(self._library.db, (page.id for page in batch))
        facets = appraiser.appraise({page: one.specimen for page, one in stored.items()})
        thesaurus = appraiser.vocabularies.thesaurus()
        return [
            Citation(
                page.url,
                _MAIL_ADDRESS.sub("…", publishing.own_title(self._library.db, page)),
                identify(page.url, page.media_type).class_,
                _attributes(facets[page.id], stored[page.id].specimen, thesaurus),
                self._links(page, entries),
            )
            for page in batch
            if page.id in stored
        ]


@task
def preview(library: Library, request: PreviewDirectory, report: Report) -> DirectoryPreview:
    """In the order of their URLs, since any other would tell when each was read."""
    name, citer = (
        collections.collection(library.db, request.collection).name,
        _Citer(library, request),
    )
    judged = [(page, citer.objection(page)) for page in citer.members.values()]
    judged.sort(key=lambda pair: pair[0].url)
    chosen = [page for page, objection in judged if not objection]
    if len(chosen) > MOST_CITATIONS:
        raise SourError("too_large", f"A directory may list {MOST_CITATIONS:,} pages. Split it.")
    library.wait_for_model()
    citations, entries = [], {page.url for page in chosen}
    for done in range(0, len(chosen), _PAGES_A_STEP):
        report(done / len(chosen))
        citations += citer.citations(chosen[done : done + _PAGES_A_STEP], entries)
    title = " ".join((request.title or name).split())
    withheld = [Discarded(page.url, objection) for page, objection in judged if objection]
    approval = hashlib.blake2b(msgspec.json.encode((title, citations)), digest_size=16).hexdigest()
    return DirectoryPreview(
        name, title, citations, withheld, request.leave_out, request.with_read, approval
    )
