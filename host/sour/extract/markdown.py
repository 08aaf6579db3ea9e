"""Reads Markdown."""

from sour.extract.document import Document
from sour.extract.html import Html
from sour.extract.plain import read_plain

_MOST_CHARS = 200_000
"""More would outrun the worker's deadline, and is read as plain text."""


def read_markdown(text: str) -> Document:
    if len(text) > _MOST_CHARS:
        return read_plain(text)
    from markdown_it import MarkdownIt  # Most workers never meet Markdown.

    document = Html(f"<main>{MarkdownIt().enable('table').render(text)}</main>").read()
    document.text.main += document.text.other  # A note has no menus or side bars.
    document.text.other = []
    document.title = document.title or read_plain(text).title
    return document
