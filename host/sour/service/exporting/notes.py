"""Gathers what the formats that people read say of a page."""

from datetime import datetime

from sour.formats.entries import Saved
from sour.formats.notes import PageNote, note_text
from sour.store import pages, statements
from sour.store.connections import Connections
from sour_schema.annotations import Note, Tag
from sour_schema.bookmarks import Bookmark


def saved_as(db: Connections, page: pages.Page) -> list[Saved]:
    """The page in each of its folders, or once with no folder if it is not a bookmark."""
    tags = tuple(tag.name for tag in statements.about(db, Tag, page.url))
    note = "".join(note.text for note in statements.about(db, Note, page.url))
    arrived = datetime.fromisoformat(page.inserted_at)
    return [
        Saved(page.url, mark.title or page.title, mark.added, tuple(mark.folders), tags, note)
        for mark in statements.about(db, Bookmark, page.url)
    ] or [Saved(page.url, page.title, arrived if page.visit_count else None, None, tags, note)]


def last_read(page: pages.Page) -> datetime | None:
    return datetime.fromisoformat(page.last_read) if page.visit_count else None


def page_note(db: Connections, page: pages.Page) -> str:
    """The page as Markdown with front matter. `formats.notes.note_name` names its file."""
    blocks = pages.text_of(db, page).main
    return note_text(PageNote(saved_as(db, page), page.visit_count, last_read(page), blocks))
