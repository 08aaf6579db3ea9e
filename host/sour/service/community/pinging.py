"""Takes a ping: fetches a document or a page's linked RDF, and keeps what uses the vocabularies."""

import contextlib
import hashlib
import re
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import cast

from sour.conceptualize.reading import Content
from sour.conceptualize.urls import canonical_url, canonical_urls
from sour.extract.linked_data import advertised, is_advertisement
from sour.formats.documents import HTML, capture_of
from sour.model.errors import SourError
from sour.model.objects import Reading
from sour.model.settings import load_settings
from sour.model.wording import counted
from sour.privacy.sites import judge_url
from sour.robot.fetcher import Fetched, Fetcher
from sour.robot.publicity import looks_public
from sour.robot.zones import Zone
from sour.service.capturing import Examined, keep
from sour.service.community.conversations import bare_url
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store import pages, pings, tombstones
from sour.store.rules import load_rules
from sour.worker.reader import Reader
from sour_schema.pings import Discarded, Ping, Pinged, PingedDocument, Vocabulary
from sour_schema.requests import Capture, Visit

PING = "ping"
MOST_BYTES = 2 << 20
MOST_FOLLOWED = 10
_SECONDS = 15
_NO_RDF = "it neither holds nor links to FOAF, DOAP or SIOC"
_ACCEPT = "application/rdf+xml, text/turtle, application/ld+json, text/html;q=0.5, */*;q=0.1"
_PREAMBLE = re.compile(rb"\A(?:\xef\xbb\xbf|\s+|<\?.*?\?>|<!--.*?-->|#[^\n]*)*", re.DOTALL)
_HTML = re.compile(rb"<(?:!doctype\s+html|html|head|body|title|link|meta)[\s>]", re.IGNORECASE)
_RDF = re.compile(
    rb"@prefix|@base|(?:prefix|base)\s+\S*\s*<|\{|\[\s*[{\]]|_:|<(?:#|https?:|>)"
    rb"|<!doctype\s|<(?:\w+:\w+|(?-i:[A-Z][a-z]\w*))\s[^>]*xmlns",
    re.IGNORECASE,
)
_LINK_HEADER = re.compile(r"<([^<>]{1,2000})>([^<]*)")
_PARAMETER = re.compile(r'(rel|type)\s*=\s*"?([^";,]*)')
_RDF_FILE = re.compile(r"[^?#]*\.(?:rdf|ttl|jsonld|foaf|doap)$", re.IGNORECASE)


def strangers_zone(library: Library) -> Zone:
    """Where a URL may lead that the person did not name."""
    return "loopback" if load_settings(library.home).ping_private_addresses else "public"


def _is_html(answer: Fetched) -> bool:
    """By how it opens, since RDF may quote HTML, and a page may hold RDF in a comment."""
    start = _PREAMBLE.sub(b"", answer.body, count=1)[:4096]
    if _HTML.match(start):
        return True
    return not _RDF.match(start) and ("html" in answer.media_type or bool(_HTML.search(start)))


def _linked(answer: Fetched, reading: Reading) -> list[str]:
    """What the page advertises, or else its plain links to files of RDF."""
    written = list(reading.text.metadata.rdf_links)
    for href, rest in _LINK_HEADER.findall(answer.headers.get("link", "")):
        said = dict(_PARAMETER.findall(rest))
        written += [href] * is_advertisement(said.get("rel", ""), said.get("type", ""))
    written = written or [one.url for one in reading.references if _RDF_FILE.match(one.url)]
    return list(dict.fromkeys(canonical_urls(advertised(answer.url, written))))[:MOST_FOLLOWED]


class Pinger:
    """`by_stranger` pings learn of no rule, revive nothing, and change no page that was read."""

    def __init__(self, library: Library, fetcher: Fetcher, reader: Reader, by_stranger: bool):
        self._library = library
        self._reader = reader
        self._by_stranger = by_stranger
        self.fetcher = fetcher
        self._sites = load_rules(library.db).sites

    def objection(self, url: str) -> str:
        verdict = judge_url(url, self._sites)
        reason = verdict.reason if verdict.action in ("block", "address_only") else ""
        if self._by_stranger and (reason or tombstones.against_offer(self._library.db, url)):
            return "this service does not take it"
        return reason

    def _fetch(self, url: str, origin: Zone) -> Fetched:
        answer = self.fetcher.get(url, origin, headers={"Accept": _ACCEPT}, most_bytes=MOST_BYTES)
        if answer.status in (404, 410):
            for gone in {url, canonical_url(answer.url)}:
                self._library.edit(partial(pings.drop, self._library.db, gone))
        if answer.status != 200:
            raise SourError("not_found", f"{url[:80]} answers {answer.status}. Check the address.")
        return answer

    def _read(self, url: str, answer: Fetched) -> Reading:
        """No cookie was sent, so a page's signs of being private mean nothing."""
        if not _is_html(answer):
            reading = self._reader.read(Content(url, rdf=answer.body))
            is_too_much = reading.cut_short and not reading.text.metadata.vocabularies
            return Reading(private="it is too intricate to read") if is_too_much else reading
        markup = capture_of(url, datetime.now(UTC), HTML, answer.body, answer.charset).html
        return self._reader.read(Content(url, markup, allowed=True))

    def _keep(self, url: str, answer: Fetched, reading: Reading) -> PingedDocument | Discarded:
        db, now = self._library.db, datetime.now(UTC)
        names = cast(list[Vocabulary], reading.text.metadata.vocabularies)
        self._sites = load_rules(db).sites  # The person may have blocked it during the fetch.
        if reason := self.objection(url) or reading.private or _NO_RDF * (not names):
            pings.drop(db, url)
            return Discarded(url, reason)
        page = pages.page_by_url(db, url)
        # What the person has may be from behind a login, and its own data is noted already.
        is_own = page and (page.visit_count or (page.version_id and page.inserted_by != PING))
        if not (is_own and (self._by_stranger or _is_html(answer))):
            capture = Capture(url, Visit(uuid.uuid4().hex, now), media_type=answer.media_type)
            keep(db, Examined(capture, url, reading), PING, read=False)
        said = repr((reading.text.metadata, reading.text.main)).encode()
        digest = hashlib.blake2b(said if _is_html(answer) else answer.body).hexdigest()[:32]
        private = answer.zone != "public" or not looks_public(url)
        return pings.note_fetched(db, PingedDocument(url, names, now), digest, private=private)

    def _outcomes(self, url: str, origin: Zone, follow: bool) -> list[PingedDocument | Discarded]:
        if reason := self.objection(url):
            return [Discarded(url, reason)]
        answer = self._fetch(url, origin)
        url = canonical_url(answer.url)
        reading = self._read(url, answer)
        linked = [u for u in _linked(answer, reading) if u != url] if _is_html(answer) else []
        outcomes = [self._library.edit(lambda: self._keep(url, answer, reading))]
        if follow and linked and isinstance(outcomes[0], Discarded):
            outcomes = []
        for other in linked if follow else []:
            outcomes += self.attempt(other, answer.zone, follow=False)
        return outcomes

    def attempt(self, url: str, origin: Zone, *, follow: bool) -> list[PingedDocument | Discarded]:
        """For one of many, whose failure is only a reason."""
        try:
            return self._outcomes(url, origin, follow)
        except SourError as error:
            if error.code == "storage":
                raise
            return [Discarded(url, error.message)]

    def ping(self, url: str, origin: Zone) -> Pinged:
        return sorted_out(self._outcomes(url, origin, follow=True))


def sorted_out(outcomes: list[PingedDocument | Discarded]) -> Pinged:
    kept = {one.url: one for one in outcomes if isinstance(one, PingedDocument)}
    discarded = [one for one in outcomes if isinstance(one, Discarded)]
    if kept or not discarded:
        return Pinged([*kept.values()], discarded, f"kept {counted(len(kept), 'document')}")
    return Pinged([], discarded, f"kept nothing, as {discarded[0].reason.rstrip('.')}")


@contextlib.contextmanager
def pinger(library: Library, *, by_stranger: bool) -> Iterator[Pinger]:
    """It has a worker of its own, so that no page that is being read waits for it."""
    with (
        contextlib.closing(Fetcher(seconds=_SECONDS)) as fetcher,
        contextlib.closing(Reader(in_background=True)) as reader,
    ):
        yield Pinger(library, fetcher, reader, by_stranger)


@task
def ping(library: Library, request: Ping, report: Report) -> Pinged:
    url = bare_url(request.url)
    with pinger(library, by_stranger=request.from_outside) as work:
        if reason := work.objection(url):  # Not even its name is looked up.
            return sorted_out([Discarded(url, reason)])
        origin = strangers_zone(library) if request.from_outside else work.fetcher.zone_of(url)
        return work.ping(url, origin)
