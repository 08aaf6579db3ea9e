"""Reads a PDF's title and text."""

import contextlib
import time

import pypdfium2

from sour.extract.document import Document, without_controls
from sour.extract.plain import read_plain
from sour.model.names import one_line
from sour_schema.limits import MAX_TEXT_CHARS

_CPU_SECONDS = 0.8
"""Under the worker's deadline, so that a very long book keeps its first part."""


def read_pdf(data: bytes) -> Document:
    """A damaged or encrypted file gives an empty document, marked as cut short."""
    deadline = time.process_time() + _CPU_SECONDS
    pages: list[str] = []
    title, whole, length = "", False, 0
    with contextlib.suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(data) as pdf:
        title = pdf.get_metadata_value("Title")
        for page in pdf:
            pages.append(page.get_textpage().get_text_bounded())
            page.close()
            length += len(pages[-1])
            if length > MAX_TEXT_CHARS or time.process_time() > deadline:
                break
        whole = len(pages) == len(pdf)
    # PDFium marks a hyphen that only breaks a line with U+FFFE.
    document = read_plain("\n\n".join(pages).replace("\ufffe", ""))
    document.title = one_line(without_controls(title)) or document.title
    document.cut_short |= not whole
    return document
