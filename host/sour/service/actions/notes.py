"""Writes pages as Markdown notes for an action. A note that the person has edited is left alone."""

import hashlib
import re
from pathlib import Path

from sour.formats.notes import note_name
from sour.model.errors import SourError
from sour.model.settings import load_settings
from sour.service.exporting.notes import page_note
from sour.service.library import Library
from sour.store import actions
from sour.store.pages import Page, pages_by_id

_SUBFOLDER = re.compile(r"(?:\w[\w -]{0,80}(?:/|$)){0,4}")


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def folder_for(library: Library, name: str) -> Path:
    """A rule may come from a file or another machine, so only the settings can lead elsewhere."""
    top = Path(load_settings(library.home).notes_folder or library.home.root / "notes").expanduser()
    if not _SUBFOLDER.fullmatch(name):
        message = f"Give a plain name for a folder in {top}, or set notes_folder in the settings."
        raise SourError("bad_input", message)
    return library.home.root / top / name


def write_notes(library: Library, folder: Path, pages: list[Page]) -> None:
    for page in pages:
        name, text = note_name(page.url, page.title), page_note(library.db, page)
        path, data, named = folder / name, text.encode(), _digest(name.encode())
        try:
            folder.mkdir(parents=True, exist_ok=True)
            known = actions.written_digest(library.db, str(folder), named)
            if not path.exists() or _digest(path.read_bytes()) == known:
                with library.db.transaction():
                    if pages_by_id(library.db, [page.id]):  # It may just have been forgotten.
                        actions.note_written(library.db, page.id, str(folder), named, _digest(data))
                        path.write_bytes(data)
        except OSError as error:
            raise SourError("storage", f"Cannot write in {folder} ({error.strerror}).") from error


def erase_notes(library: Library) -> None:
    """Delete the notes of forgotten pages."""
    orphans = actions.orphaned_notes(library.db)
    for folder in {folder for folder, *_ in orphans}:
        digests = {named: digest for place, named, digest in orphans if place == folder}
        for path in Path(folder).glob("*.md"):
            digest = digests.get(_digest(path.name.encode(errors="replace")))
            if digest and digest == _digest(path.read_bytes()):
                path.unlink()
    if orphans:
        library.write(lambda: actions.drop_orphaned_notes(library.db))
