"""Reads plain text."""

from sour.extract.document import Document, paragraphs, without_controls
from sour.model.names import one_line
from sour.model.text import Text
from sour_schema.limits import MAX_TEXT_CHARS


def read_plain(text: str) -> Document:
    kept = text[:MAX_TEXT_CHARS]
    return Document(
        title=one_line(without_controls(kept.lstrip().partition("\n")[0])),
        text=Text(paragraphs(kept)),
        cut_short=len(kept) < len(text),
    )
