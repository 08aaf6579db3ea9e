"""Turns a page's content into the reading that is stored, with the privacy rules applied."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from sour.conceptualize.references import references
from sour.extract.document import Document, without_controls
from sour.extract.html import Html
from sour.extract.markdown import read_markdown
from sour.extract.plain import read_plain
from sour.model.names import one_line
from sour.model.objects import Reading
from sour.model.text import Block, Metadata, Text, joined
from sour.privacy.pages import NO_STORE_FILE_REASON, private_reason
from sour.privacy.secrets import redact, redact_lines
from sour.words.detect import language_of
from sour_schema.limits import MAX_TEXT_CHARS

_LONGEST_TITLE = 300
_LANGUAGE_SAMPLE = 1500
_SEPARATOR = "\f"
"""White space, so that it ends a URL; and no block holds it."""


class Content(Struct):
    """A page, or one of its frames, as it arrived."""

    url: str
    html: str | None = None
    text: str | None = None
    pdf: bytes | None = None
    title: str = ""
    markdown: bool = False
    """How `text` is written."""
    no_store: bool = False
    allowed: bool = False
    """The person allowed the site, so signs of privacy are not heeded."""
    frames: "list[Content]" = []
    rdf: bytes | None = None


def _extract(content: Content) -> Document | str:
    """The document, or the reason why it is private."""
    if content.rdf is not None:
        from sour.extract.rdf import read_rdf  # rdflib is slow to load, and only pings need it.

        return read_rdf(content.rdf, content.url)
    if content.html is not None:
        page = Html(content.html)
        if content.allowed or page.body is None:
            return page.read()
        return private_reason(page.body, no_store=content.no_store) or page.read()
    if content.pdf is None:
        return (read_markdown if content.markdown else read_plain)(content.text or "")
    if content.no_store and not content.allowed:
        return NO_STORE_FILE_REASON
    from sour.extract.pdf import read_pdf  # PDFium is large, and most workers never meet a PDF.

    return read_pdf(content.pdf)


def _redacted(blocks: list[Block]) -> list[Block]:
    """Blocks are redacted as one text, since a private key may be written over many."""
    text = _SEPARATOR.join([block.text for block in blocks])
    if (clean := redact(text)) == text:
        return blocks
    kinds = {block.text: block for block in blocks}
    return [kinds.get(part) or Block("paragraph", part) for part in clean.split(_SEPARATOR) if part]


def _redacted_metadata(metadata: Metadata) -> Metadata:
    return Metadata(
        **{
            name: redact(value) if isinstance(value, str) else [*map(redact, value)]
            for name, value in asdict(metadata).items()
            if value
        }  # type: ignore[arg-type]
    )


def _within_limit(blocks: list[Block], room: int) -> tuple[list[Block], int]:
    """The blocks that fit, and the room left, which is negative if some text did not fit."""
    for number, block in enumerate(blocks):
        if len(block.text) > room:
            last = [replace(block, text=block.text[:room])] if room > 0 else []
            return blocks[:number] + last, -1
        room -= len(block.text)
    return blocks, room


def storable_titles(titles: list[str]) -> list[str]:
    lines = [one_line(without_controls(title))[: 10 * _LONGEST_TITLE] for title in titles]
    return [line[:_LONGEST_TITLE].rstrip() for line in redact_lines(lines)]


def storable_title(title: str) -> str:
    return storable_titles([title])[0]


def storable_text(text: Text) -> tuple[Text, bool]:
    """Without its secrets and within the limit, and whether it had to be cut."""
    main, room = _within_limit(text.main, MAX_TEXT_CHARS)
    other, room = _within_limit(text.other, room)
    return Text(_redacted(main), _redacted(other), _redacted_metadata(text.metadata)), room < 0


def read_content(content: Content) -> Reading:
    document = _extract(content)
    if isinstance(document, str):
        return Reading(private=document)
    text, found = document.text, references(content.url, document.base, document.targets)
    for frame in map(read_content, content.frames):
        # A frame that says more than the page around it is what the person came for.
        if len(joined(frame.text.main)) > len(joined(text.main)):
            text.main += frame.text.main
        else:
            text.other += frame.text.main
        text.other += frame.text.other
        document.cut_short |= frame.cut_short
    text, is_cut = storable_text(text)
    sample = joined([block for block in text.main[:50] if block.kind != "code"])
    return Reading(
        title=storable_title(content.title) or storable_title(document.title),
        language=language_of(document.language, sample[:_LANGUAGE_SAMPLE]),
        text=text,
        references=found,
        cut_short=document.cut_short or is_cut,
    )
