"""Publishes what the person approved, and keeps each directory's site in step with it."""

import shutil
import threading
from datetime import UTC, datetime

import msgspec

from sour.formats.directories import MOST_BYTES, write_directory
from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.published import DIRECTORY_FILE, published_folder, slug
from sour.service.handlers import Report, change, chore, question, task
from sour.service.library import Library
from sour.store import statements, subscriptions
from sour.store.forgetting import erasures
from sour.store.statements import latest_statements
from sour.views.directory_site import site_files
from sour_schema.directory import (
    Directories,
    ListDirectories,
    OwnDirectory,
    PreviewDirectory,
    Publication,
    PublishDirectory,
    Subscription,
    WithdrawDirectory,
)


@chore
class Publisher(Background):
    """A site is written afresh whenever its directory differs, as after forgetting a page."""

    def __init__(self, library: Library) -> None:
        super().__init__("folder of published directories")
        self._db = library.db
        self._folder = published_folder(library.home)
        self._draft = library.home.run / "site"
        self._turn = threading.Lock()
        self._written: object = None
        self._erased = -1

    def _write(self, publication: Publication) -> None:
        site, data = self._folder / slug(publication.name), write_directory(publication)
        if (site / DIRECTORY_FILE).is_file() and (site / DIRECTORY_FILE).read_bytes() == data:
            return
        self._draft.mkdir()
        for name, text in site_files(publication):
            (self._draft / name).write_text(text, "utf-8")
        (self._draft / DIRECTORY_FILE).write_bytes(data)
        self._folder.mkdir(exist_ok=True)
        if site.exists():
            shutil.rmtree(site)
        self._draft.rename(site)

    def step(self) -> bool:
        with self._turn:
            count, edition = erasures(self._db), latest_statements(self._db, ["publication"])
            if edition != self._written:
                shutil.rmtree(self._draft, ignore_errors=True)
                standing = {slug(one.name): one for one in statements.every(self._db, Publication)}
                for site in self._folder.glob("*/"):
                    if site.is_dir() and site.name not in standing:
                        shutil.rmtree(site)
                for publication in standing.values():
                    self._write(publication)
            self._written, self._erased = edition, count
        return False

    def write_now(self) -> None:
        """Also a site whose folder the person has moved away."""
        with self._turn:
            self._written = None
        self.step()


def _own(library: Library, one: Publication) -> OwnDirectory:
    folder = published_folder(library.home) / slug(one.name)
    return OwnDirectory(one.name, one.title, len(one.citations), one.published, str(folder))


@task
def publish(library: Library, request: PublishDirectory, report: Report) -> OwnDirectory:
    asked = PreviewDirectory(
        request.collection, request.title, request.leave_out, request.with_read
    )
    before = erasures(library.db)
    preview = library.answer(asked, report)
    if not preview.citations:
        raise SourError("bad_input", "It has no page that may be published. See the preview.")
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    publication = Publication(preview.name, preview.title, today, preview.citations)
    if len(msgspec.json.encode(publication)) > MOST_BYTES - (1 << 20):
        raise SourError("too_large", f"A directory may have {MOST_BYTES >> 20} MiB. Split it.")

    def write() -> None:
        if preview.approval != request.approval or erasures(library.db) != before:
            raise SourError("bad_input", "The collection has changed. Preview it again.")
        statements.put(library.db, publication)

    library.edit(write)
    library.chore(Publisher).write_now()
    return _own(library, publication)


@change
def withdraw(library: Library, request: WithdrawDirectory) -> None:
    if not library.edit(lambda: statements.remove(library.db, Publication(request.collection))):
        name = request.collection[:80]
        raise SourError("not_found", f"{name!r} is not published. `sour directory` lists what is.")
    library.chore(Publisher).write_now()


@question
def list_directories(library: Library, request: ListDirectories) -> Directories:
    db = library.db
    return Directories(
        [_own(library, one) for one in statements.every(db, Publication)],
        [subscriptions.state_of(db, one.url) for one in statements.every(db, Subscription)],
    )
