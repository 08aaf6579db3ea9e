"""Makes a collection's pages into citations, with nothing in them that only the person knows."""

import hashlib
import re
from itertools import islice

import msgspec

from sour.conceptualize.clues import Specimen
from sour.conceptualize.facets import Facets
from sour.conceptualize.urls import canonical_url, host_of
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.model.objects import identify
from sour.model.text import joined
from sour.privacy.sites import judge_url
from sour.robot.publicity import looks_public
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store import collections, pages, provenance, publishing
from sour.store.pages import Page
from sour.store.rules import load_rules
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
        self._inner_hosts = publishing.inner_hosts(db)
        self._anonymous = {page: provenance.anonymous_version(db, page) for page in self.members}

    def _bar(self, url: str) -> str:
        if url in self._left_out:
            return "you left it out"
        if not looks_public(url) or host_of(url) in self._inner_hosts:
            return "it is not on the public web"
        actions = {judge_url(url, rules).action for rules in (self._sites, {})}
        return "" if actions <= {"look", "allow"} else "its site is private or blocked"

    def objection(self, page: Page) -> str:
        if bar := self._bar(page.url):
            return bar
        if not page.version_id:
            return "it has no text yet"
        is_chosen = self._request.with_read or page.url in self._named
        return "" if self._anonymous[page.id] or is_chosen else ONLY_READ

    def _links(self, page: Page, links: list[str], entries: set[str]) -> list[str]:
        """A page that the person's browser showed may hold links that are meant for them alone."""
        is_open = self._anonymous[page.id]
        found = (url for url in links if url in entries or (is_open and not self._bar(url)))
        return list(islice(found, _MOST_LINKS))

    def citations(self, batch: list[Page], entries: set[str]) -> list[Citation]:
        """From the text that the robot fetched, where the person has read another."""
        db, appraiser = self._library.db, self._library.classifier.appraiser
        seen = {
            page: publishing.specimen_in(db, page.url, version)
            for page in batch
            if (version := self._anonymous[page.id] or page.version_id)
        }
        facets = appraiser.appraise({page.id: specimen for page, (specimen, _) in seen.items()})
        thesaurus = appraiser.vocabularies.thesaurus()
        return [
            Citation(
                page.url,
                _MAIL_ADDRESS.sub("…", specimen.title),
                identify(page.url, page.media_type).class_,
                _attributes(facets[page.id], specimen, thesaurus),
                self._links(page, links, entries),
            )
            for page, (specimen, links) in seen.items()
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
    title = one_line(request.title or name)
    withheld = [Discarded(page.url, objection) for page, objection in judged if objection]
    approval = hashlib.blake2b(msgspec.json.encode((title, citations)), digest_size=16).hexdigest()
    return DirectoryPreview(
        name, title, citations, withheld, request.leave_out, request.with_read, approval
    )
