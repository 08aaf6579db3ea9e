"""Reads pages with their content: local files, and web archives."""

import contextlib
import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from sour.formats.entries import NOT_A_PAGE, Document, Entry, Item, Problem, Skipped, split_tags
from sour.formats.moments import read_moment
from sour.formats.source import Source, Unreadable
from sour_schema.limits import MAX_PDF_BYTES
from sour_schema.requests import Capture, Visit

if TYPE_CHECKING:
    from fastwarc.warc import WarcRecord

HTML, MARKDOWN, PLAIN, PDF = "text/html", "text/markdown", "text/plain", "application/pdf"
BY_SUFFIX = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), HTML),
    **dict.fromkeys((".md", ".markdown"), MARKDOWN),
    **dict.fromkeys((".txt", ".text", ".rst", ".org"), PLAIN),
}
_MARKUP = re.compile(r"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*){0,5}<(?:!doctype html|html)", re.I | re.S)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n---\s*?(?:\n|$)", re.DOTALL)


def capture_of(
    url: str, at: datetime, kind: str, data: bytes, charset: str | None = None
) -> Capture:
    from bs4.dammit import UnicodeDammit  # Slow to import, and seldom needed.

    capture = Capture(url, Visit("", at), media_type=kind)
    if kind == PDF:
        capture.pdf = data
        return capture
    found = UnicodeDammit(data, [charset] if charset else [], is_html=kind == HTML)
    text = re.sub(r"\r\n?", "\n", found.unicode_markup or "")
    capture.html, capture.text = (text, None) if kind == HTML else (None, text)
    return capture


def _named(capture: Capture, *marks: object) -> Capture:
    """The same content at the same address is the same visit."""
    digest = hashlib.blake2b(repr((capture.url, *marks)).encode(), digest_size=16)
    digest.update(capture.pdf or (capture.html or capture.text or "").encode())
    capture.visit.id = digest.hexdigest()
    return capture


def kind_of(source: Source) -> str | None:
    if source.head.lstrip().startswith(b"%PDF-"):
        return PDF
    if "\0" in source.start:
        return None
    return HTML if _MARKUP.match(source.start) else BY_SUFFIX.get(source.suffix)


def _front_matter(capture: Capture) -> dict[str, Any]:
    """Takes it out of the text."""
    import yaml  # Slow to import, and seldom needed.

    found = _FRONT_MATTER.match(capture.text or "")
    with contextlib.suppress(yaml.YAMLError, RecursionError):
        # Every value stays text, and no alias is followed.
        if found and isinstance(fields := yaml.load(found[1], yaml.BaseLoader), dict):
            capture.text = found.string[found.end() :]
            return {name: value for name, value in fields.items() if _is_flat(value)}
    return {}


def _is_flat(value: object) -> bool:
    return all(isinstance(part, str) for part in (value if isinstance(value, list) else [value]))


def read_document(source: Source) -> Iterator[Entry]:
    kind = kind_of(source) or PLAIN
    changed = datetime.fromtimestamp(source.path.stat().st_mtime, UTC)
    data = source.stream.read(MAX_PDF_BYTES + 1)
    capture = _named(capture_of(source.path.resolve().as_uri(), changed, kind, data))
    fields = _front_matter(capture) if kind == MARKDOWN else {}
    capture.title = str(fields.get("title", ""))
    with contextlib.suppress(ValueError):
        capture.visit.at = read_moment(fields.get("date") or fields.get("created")) or changed
    yield Entry("", Document(capture, split_tags(fields.get("tags"))))


def is_warc(source: Source) -> bool:
    return source.head.lstrip().startswith(b"WARC/")


def _archived(record: "WarcRecord") -> Item:
    url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
    headers, length = record.headers, record.content_length
    if length < MAX_PDF_BYTES:  # The library takes a record that is cut off for a whole one.
        if len(block := record.reader.read()) < length:
            return Problem("the file ends in the middle of it")
        record.set_bytes_content(block)
    if record.is_http:
        record.parse_http(auto_decode="all", strict_mode=False)
        headers = record.http_headers
    kind = (headers.get("Content-Type") or "").partition(";")[0].strip().lower()
    kind = HTML if kind == "application/xhtml+xml" else kind
    if kind not in (HTML, MARKDOWN, PLAIN, PDF) or not url.lower().startswith("http"):
        return Skipped(NOT_A_PAGE)
    if record.is_http and not 200 <= (headers.status_code or 0) < 300:
        return Skipped("it is a redirect or an error")
    at = read_moment(record.headers.get("WARC-Date"))
    if not at:
        return Problem("it has no WARC-Date")
    charset = record.http_charset if record.is_http else None
    capture = capture_of(url, at, kind, record.reader.read(MAX_PDF_BYTES + 1), charset)
    capture.no_store = "no-store" in (headers.get("Cache-Control") or "").lower()
    return Document(_named(capture, at.isoformat()))


def read_warc(source: Source) -> Iterator[Entry]:
    from fastwarc.warc import ArchiveIterator, WarcRecordType  # Slow to import, and seldom needed.

    wanted = WarcRecordType.response | WarcRecordType.resource
    source.file.seek(0)
    try:
        for number, record in enumerate(ArchiveIterator(source.file, wanted, False), 1):
            try:
                item = _archived(record)
            except (OSError, ValueError) as error:
                item = Problem(f"it is damaged ({error})")
            yield Entry(f"response {number}", item)
    except ValueError as error:
        raise Unreadable(f"it is a damaged archive ({error})") from error
