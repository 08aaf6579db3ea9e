"""Exports to a file, to a folder of notes, or as text for a browser to save."""

import contextlib
import gzip
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from sour.formats.notes import note_name
from sour.model.drafts import draft_of
from sour.model.errors import SourError
from sour.service.exporting.documents import Selection
from sour.service.exporting.notes import page_note
from sour.service.exporting.overwriting import check_replaceable, is_export
from sour.service.finding import matching_pages
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour_schema.exchange import Export, Exported, ExportedText, ExportFormat, ExportText
from sour_schema.limits import MAX_MESSAGE_BYTES

_FILES: dict[ExportFormat, tuple[str, str]] = {
    "cbl": (".cbl", "application/jsonl"),
    "bookmarks": (".html", "text/html"),
    "csv": (".csv", "text/csv"),
    "markdown": (".md", "text/markdown"),
}
_BY_SUFFIX = {suffix: kind for kind, (suffix, _) in _FILES.items()}
_BY_SUFFIX[".htm"] = "bookmarks"
_MOST_TEXT_BYTES = MAX_MESSAGE_BYTES // 2


def _selection(library: Library, request: Export | ExportText, report: Report) -> Selection:
    if not request.urls and request.query is None:
        return Selection(library.db, None, report)
    ids = [library.page(url).id for url in request.urls]
    ids += [] if request.query is None else matching_pages(library, request.query)
    return Selection(library.db, list(dict.fromkeys(ids)), report)


@contextlib.contextmanager
def writing(library: Library, path: Path) -> Iterator[Path]:
    """The place to write to. A failure is put in the person's terms."""
    target, home = path.resolve(), library.home
    own = [home.database, home.settings, home.index, home.run, home.backups, home.root / "inbox"]
    own += [home.log, home.models, home.extension]
    if any(str(target).startswith(str(place.resolve())) for place in own):
        raise SourError("bad_input", f"{path} belongs to the library. Give a path outside it.")
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise SourError("bad_input", f"{path} is not a plain file. Give a file's path.")
    try:
        yield target
    except OSError as error:
        raise SourError(
            "storage", f"Cannot write {path} ({error.strerror}). Give another path, or free space."
        ) from error


def write_pieces(path: Path, pieces: Iterable[bytes], *, gzipped: bool) -> None:
    """The same pieces give the same bytes."""
    with path.open("wb") as file, contextlib.ExitStack() as stack:
        write = file.write
        if gzipped:
            write = stack.enter_context(gzip.GzipFile("", "wb", 3, file, mtime=0)).write
        for piece in pieces:
            write(piece)


def _write_notes(library: Library, selection: Selection, folder: Path) -> None:
    """A note that is there may have been edited, so it is left alone."""
    folder.mkdir(exist_ok=True)
    for page in selection.pages():
        path = folder / note_name(page.url, page.title)
        if not path.exists() or not path.stat().st_size:
            path.write_bytes(page_note(library.db, page).encode())


@task
def export(library: Library, request: Export, report: Report) -> Exported:
    path, selection = Path(request.path), _selection(library, request, report)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    kind = request.format or _BY_SUFFIX.get(suffix, "cbl")
    with writing(library, path) as target:
        if kind == "markdown" and (suffix != ".md" or target.is_dir()):
            _write_notes(library, selection, target)
        elif target.is_dir():
            raise SourError("bad_input", f"{path} is a folder. Name a file, or export markdown.")
        else:
            check_replaceable(library.db, target, "export", is_export)
            with draft_of(target) as draft:
                write_pieces(draft, selection.document(kind), gzipped=path.suffix.lower() == ".gz")
    return Exported(len(selection.ids), kind)


@task
def export_text(library: Library, request: ExportText, report: Report) -> ExportedText:
    data = bytearray()
    for piece in _selection(library, request, report).document(request.format):
        data += piece
        if len(data) > _MOST_TEXT_BYTES:
            raise SourError(
                "too_large",
                f"That is over {_MOST_TEXT_BYTES >> 20} MiB. Choose fewer pages, or run "
                "`sour export` in a terminal.",
            )
    suffix, media_type = _FILES[request.format]
    name = f"sour-{datetime.now().astimezone():%Y-%m-%d}{suffix}"
    return ExportedText(name, media_type, data.decode())
