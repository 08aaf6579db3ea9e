"""Takes a page from any source through the privacy rules and the worker, into the store."""

from typing import NamedTuple

from sour.conceptualize.reading import Content
from sour.conceptualize.urls import canonical_url
from sour.conceptualize.versions import Change
from sour.model.errors import SourError
from sour.model.objects import Reading
from sour.privacy.sites import Verdict, judge_url
from sour.service.handlers import change
from sour.service.library import Library
from sour.store import redirects, tombstones, visits
from sour.store.connections import Connections
from sour.store.rules import load_rules, paused_at
from sour.worker.reader import Reader
from sour_schema.limits import MAX_FRAMES, MAX_HTML_CHARS, MAX_PDF_BYTES, MAX_TEXT_CHARS
from sour_schema.requests import Attend, Capture
from sour_schema.results import Action, Captured

BROWSER = "browser"
FORGOTTEN = "you asked to forget it"


class Examined(NamedTuple):
    capture: Capture
    url: str
    reading: Reading | None


def _frames(capture: Capture, sites: dict[str, Action]) -> list[Content]:
    found = []
    for frame in capture.frames[:MAX_FRAMES]:
        try:
            url = canonical_url(frame.url)
        except SourError:  # Such as about:srcdoc, whose markup is the page's own.
            url = canonical_url(capture.url)
        action = judge_url(url, sites).action
        if action in ("look", "allow"):
            html = frame.html[: MAX_HTML_CHARS + 1]
            found.append(Content(url, html, no_store=frame.no_store, allowed=action == "allow"))
    return found


def to_read(capture: Capture, sites: dict[str, Action]) -> Content | Examined:
    """What a worker must read, or the outcome if there is nothing that it may."""
    url = canonical_url(capture.url)
    action = judge_url(url, sites).action
    has_content = capture.title or (capture.html, capture.text, capture.pdf) != (None, None, None)
    if action not in ("look", "allow") or not has_content:
        return Examined(capture, url, None)
    if len(capture.pdf or b"") > MAX_PDF_BYTES:
        return Examined(capture, url, Reading(cut_short=True))
    return Content(
        url,
        # One character over the limit is how the worker knows that there was more.
        html=capture.html and capture.html[: MAX_HTML_CHARS + 1],
        text=capture.text and capture.text[: MAX_TEXT_CHARS + 1],
        pdf=capture.pdf,
        title=capture.title,
        markdown=capture.media_type == "text/markdown",
        no_store=capture.no_store,
        allowed=action == "allow",
        frames=_frames(capture, sites),
    )


def examined(capture: Capture, content: Content, reading: Reading) -> Examined:
    reading.cut_short |= capture.cut_short
    return Examined(capture, content.url, reading)


def examine(capture: Capture, sites: dict[str, Action], reader: Reader) -> Examined:
    """Read the page, if the rules let it be read. This is the slow half, and writes nothing."""
    found = to_read(capture, sites)
    return examined(capture, found, reader.read(found)) if isinstance(found, Content) else found


def _verdict(db: Connections, page: Examined, source: str) -> Verdict:
    """Asked inside the transaction, since a rule may have changed while the page was read."""
    capture, url, reading = page
    if source == BROWSER:
        if paused_at(db, capture.visit.at):
            return Verdict("block", "capture is paused")
        if tombstones.was_forgotten(db, url, capture.visit.at):
            return Verdict("block", FORGOTTEN)
    if reading and reading.private:
        return Verdict("block", reading.private)
    return judge_url(url, load_rules(db).sites)


def keep(db: Connections, page: Examined, source: str, *, read: bool = True) -> Captured:
    """Store an examined page, inside the caller's transaction. One not `read` gets no visit."""
    verdict = _verdict(db, page, source)
    if verdict.action == "block":
        return Captured("skipped", verdict.reason)
    reading = None if verdict.action == "address_only" else page.reading
    record = visits.record if read else visits.record_unread
    outcome = record(db, page.url, page.capture, reading, source=source)
    redirects.note(db, page.url, page.capture.visit)
    if reading is None:
        return Captured("address_only", verdict.reason or "it has no text to keep")
    if outcome is Change.IGNORE:
        return Captured("address_only", "it shows an error or a check instead of its text")
    return Captured("saved", cut_short=reading.cut_short)


@change
def capture(library: Library, request: Capture) -> Captured:
    """Returns after the commit."""
    page = examine(request, load_rules(library.db).sites, library.reader)
    captured = library.write(lambda: keep(library.db, page, BROWSER))
    if captured.outcome != "skipped":
        if library.browsers():
            library.make_way()
        library.indexer.hurry(page.url)
        library.wake()
    return captured


@change
def attend(library: Library, request: Attend) -> None:
    library.write(lambda: visits.record_attention(library.db, request.visit, request.seconds))
