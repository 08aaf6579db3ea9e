"""Goes to one address, by the web, the browser or the disk, and has a worker read what is there."""

import stat
import threading
import uuid
from datetime import UTC, datetime
from functools import partial
from urllib.parse import urlsplit

from sour.conceptualize.urls import canonical_url
from sour.formats.documents import BY_SUFFIX, HTML, PDF, capture_of
from sour.formats.entries import Document, Problem
from sour.model.errors import SourError
from sour.model.navigation import NOFOLLOW
from sour.model.objects import Reference
from sour.model.text import joined
from sour.robot import files
from sour.robot.addresses import NO_TEXT
from sour.robot.directives import directives, frames
from sour.robot.fetcher import MOST_REDIRECTS, Fetched
from sour.robot.frontier import Lead, Scope
from sour.robot.lists import Listing, is_feed, may_be_list, read_list, web_urls
from sour.robot.manners import Manners
from sour.service.importing.examining import Examiners
from sour.service.library import Library
from sour.service.robot.outcome import Outcome
from sour.service.robot.screening import Screen
from sour.store import pages, provenance
from sour.store.provenance import Validators
from sour_schema.limits import MAX_PDF_BYTES
from sour_schema.requests import Capture, Visit

_KINDS = {kind: kind for kind in BY_SUFFIX.values()} | {PDF: PDF, "application/xhtml+xml": HTML}
_SUFFIXES = BY_SUFFIX | {".pdf": PDF}
ELSEWHERE = "it redirects out of bounds"


def _followed(references: list[Reference]) -> list[str]:
    return [
        one.url
        for one in references
        if one.label in ("Member Of", "Part Of") and not one.hints & NOFOLLOW
    ]


def _is_wanted(lead: Lead, answer: Fetched) -> bool:
    kind = answer.media_type
    return lead.is_sitemap or kind in _KINDS or (lead.depth == 0 and may_be_list(kind))


class Visitor:
    """Any thread may use it."""

    def __init__(
        self, library: Library, screen: Screen, delay: float | None, browser: bool
    ) -> None:
        self._library, self._screen, self.by_browser = library, screen, browser
        self.manners = Manners(delay)
        self._examiners = Examiners()
        self._tab = threading.Lock()

    def _read(self, outcome: Outcome, capture: Capture, header: str = "") -> Outcome:
        said = directives(header, capture.html)
        moved = web_urls(outcome.url, [said.moved_to])
        if moved and moved != [outcome.url]:
            outcome.moved_to = moved[0]
            return outcome
        framed = web_urls(outcome.url, frames(capture.html))
        capture.visit = Visit(uuid.uuid4().hex, datetime.now(UTC))
        read = self._examiners.submit(Document(capture), self._screen.sites).result()
        if isinstance(read, Problem):
            raise SourError("bad_input", read.cause)
        reading = read.page.reading
        if capture.media_type == PDF and reading and reading.cut_short and not reading.text.main:
            raise SourError("bad_input", f"{outcome.url} is damaged, locked or too large to read.")
        if said.may_follow and reading:
            outcome.links = _followed(reading.references) + framed
        if framed or not said.may_follow:  # Once it is unchanged, its stored links are followed.
            outcome.validators = Validators()
        if said.may_index:
            outcome.page = read.page
            outcome.text = f"{reading.title}\n{joined(reading.text.main)}" if reading else ""
        else:
            outcome.skipped = "it asks not to be indexed"
        return outcome

    def _unchanged(self, outcome: Outcome, version: int | None) -> Outcome:
        outcome.is_unchanged = True
        if version:
            title, _, text = pages.text_in(self._library.db, version)
            outcome.text = f"{title}\n{joined(text.main)}"
        outcome.links = _followed(pages.references_in(self._library.db, version))
        return outcome

    def _from_disk(self, url: str, scope: Scope) -> Outcome:
        if not files.may_read(url, scope.folder, self._library.home.root):
            return Outcome(url, "file", skipped="it is hidden, or lies outside the folder")
        path = files.path_of(url)
        facts, kind = path.stat(), _SUFFIXES.get(path.suffix.lower())
        if stat.S_ISDIR(facts.st_mode):
            return Outcome(url, "file", listing=Listing(files.entries(path), []))
        if not kind or not stat.S_ISREG(facts.st_mode):
            return Outcome(url, "file", skipped=NO_TEXT)
        outcome = Outcome(
            url, "file", validators=Validators(f"{facts.st_mtime_ns} {facts.st_size}")
        )
        version, known = provenance.last_reading(self._library.db, url)
        if known == outcome.validators:
            return self._unchanged(outcome, version)
        with path.open("rb") as file:
            data = file.read(MAX_PDF_BYTES + 1)
        outcome.size = len(data)
        return self._read(outcome, capture_of(url, datetime.now(UTC), kind, data))

    def _from_browser(self, lead: Lead) -> Outcome:
        zone = self.manners.fetcher.zone_reached(lead.url, lead.zone)
        with self._tab, self.manners.site(lead.url).turn():
            capture = self._library.read_in_browser(lead.url)
        url = canonical_url(capture.url)
        if urlsplit(url).netloc != urlsplit(lead.url).netloc:  # The browser stopped short of it.
            return Outcome(lead.url, zone, moved_to=url)
        if capture.status >= 400:
            raise SourError("not_found", f"{lead.url} answered with the error {capture.status}.")
        return self._read(Outcome(url, zone, size=len(capture.html or "")), capture)

    def _from_web(self, lead: Lead) -> Outcome:
        version, known = provenance.last_reading(self._library.db, lead.url)
        asked = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
        headers = {name: value for name, value in asked.items() if value}
        answer = self.manners.get(lead.url, lead.zone, headers, partial(_is_wanted, lead))
        said, kind = answer.headers, _KINDS.get(answer.media_type)
        outcome = Outcome(lead.url, answer.zone, size=len(answer.body))
        if answer.redirect:
            outcome.moved_to = canonical_url(answer.redirect)
        elif answer.status == 304 and headers:
            return self._unchanged(outcome, version)
        elif answer.status >= 300:
            raise SourError("not_found", f"{lead.url} answered with the error {answer.status}.")
        elif lead.is_sitemap or not kind or is_feed(answer.body):
            outcome.listing = read_list(lead.url, answer.body)
            outcome.skipped = "" if outcome.listing else NO_TEXT
        else:
            outcome.validators = Validators(said.get("etag", ""), said.get("last-modified", ""))
            capture = capture_of(lead.url, datetime.now(UTC), kind, answer.body, answer.charset)
            return self._read(outcome, capture, said.get("x-robots-tag", ""))
        return outcome

    def visit(self, lead: Lead, scope: Scope | None) -> Outcome:
        """Every hop is held against the rules again. Only a start may redirect out of scope."""
        for _ in range(MOST_REDIRECTS + 1):
            why = self._screen.refusal(lead.url)
            if why and not (lead.is_sitemap and why == NO_TEXT):
                return Outcome(lead.url, lead.zone, skipped=why)
            if scope and lead.zone == "file" and lead.url.startswith("file:"):
                outcome = self._from_disk(lead.url, scope)
            elif not self.manners.allows(lead.url, lead.zone):
                return Outcome(lead.url, lead.zone, skipped="robots.txt forbids it")
            elif self.by_browser and not lead.is_sitemap:
                outcome = self._from_browser(lead)
            else:
                outcome = self._from_web(lead)
            if not outcome.moved_to:
                return outcome
            lead = lead._replace(url=outcome.moved_to, zone=outcome.zone)
            is_free = lead.role != "page" or (lead.depth == 0 and lead.zone != "file")
            if scope and not is_free and not scope.holds(lead.url):
                return Outcome(lead.url, lead.zone, skipped=ELSEWHERE)
        raise SourError("bad_input", f"{lead.url} redirects too often.")

    def close(self) -> None:
        self.manners.close()
        self._examiners.close()
