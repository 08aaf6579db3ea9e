"""Writes a collection as CBL for someone else: no visits, no notes, no text from behind a login."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from sour.formats.cbl import HEADER, cbl_lines
from sour.formats.entries import Said
from sour.model.drafts import draft_of
from sour.model.errors import SourError
from sour.model.kept import KeptPage, KeptVersion
from sour.service.exporting.files import write_pieces, writing
from sour.service.exporting.overwriting import check_replaceable, is_export
from sour.service.handlers import Report, question, task
from sour.service.library import Library
from sour.service.robot.errand import ROBOT
from sour.store import collections, pages, provenance, statements
from sour.store.connections import Connections
from sour_schema.collections import Gathered, ShareCollection, ShareSources
from sour_schema.exchange import Exported, ExportedText


def _statements(db: Connections, name: str) -> Iterator[bytes]:
    found = collections.collection(db, name)
    sources = collections.sources(db, found.name)
    urls, now = {source.url for source in sources}, datetime.now(UTC)
    gathered = [one for one in statements.every(db, Gathered) if one.source_url in urls]
    yield HEADER
    for statement in (replace(found, every_hours=None), *sources, *gathered):
        yield cbl_lines(Said(statement, now, False))


def _shared_page(db: Connections, page: pages.Page) -> KeptPage | None:
    came, version = provenance.of(db, page.id), provenance.anonymous_version(db, page.id)
    if not came or not version:
        return None
    at, (title, language, text) = (
        datetime.fromisoformat(came.checked_at),
        pages.text_in(db, version),
    )
    kept = KeptVersion(at, at, title, text, pages.references_in(db, version), language)
    return KeptPage(page.url, at, [], [kept], inserted_by=ROBOT, media_type=page.media_type)


@task
def share_collection(library: Library, request: ShareCollection, report: Report) -> Exported:
    db, path, done = library.db, Path(request.path), Exported(0, "cbl")
    ids = collections.page_ids(db, request.name)

    def pieces() -> Iterator[bytes]:
        yield from _statements(db, request.name)
        for number, page in enumerate(pages.pages_by_id(db, ids if request.texts else ()).values()):
            report(number / len(ids))
            if shared := _shared_page(db, page):
                done.pages += 1
                yield cbl_lines(shared)

    if path.is_dir():
        raise SourError("bad_input", f"{path} is a folder. Name a file.")
    with writing(library, path) as target, draft_of(target) as draft:
        check_replaceable(db, target, "export", is_export)
        write_pieces(draft, pieces(), gzipped=path.suffix.lower() == ".gz")
    return done


@question
def share_sources(library: Library, request: ShareSources) -> ExportedText:
    text = b"".join(_statements(library.db, request.name)).decode()
    return ExportedText("collection.cbl", "application/jsonl", text)
