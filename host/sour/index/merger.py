"""Copies a text index as one segment: `python -m sour.index.merger SOURCE TARGET`.

Merging leaves out what was deleted, and is twenty times quicker than indexing the pages again.
tantivy offers no call for it, but merges unasked any eight segments of one level. It orders them
with their deleted documents, and starts a new level only where the living ones get far fewer. So
one segment that is the largest, and nearly all deleted, puts every other on its level.
"""

import contextlib
import os
import shutil
import sys
import threading
from pathlib import Path

import tantivy

from sour.index.derived import open_derived
from sour.index.segments import LIST, TERMS, check_file, files_of, segments_in
from sour.store.backups import copy_database

_SEGMENTS_A_MERGE = 8
_BALLAST, _FILLER = -1, 0
"""No page has these ids."""
_LEAST_HEAP, _HEAP_A_DOCUMENT = 48_000_000, 100
_TRIES = 3
"""The daemon may be merging the source, and tantivy may first finish a smaller merge."""


def _copy_segments(source: Path, target: Path) -> bool:
    """False if some were merged away meanwhile."""
    shutil.copyfile(source / LIST, target / LIST)
    segments = segments_in(target)
    with contextlib.suppress(FileNotFoundError):
        for path in files_of(segments, source):
            shutil.copyfile(path, target / path.name)
        return all(segment in segments_in(source) for segment in segments)
    return False


def _empty_document(number: int) -> tantivy.Document:
    document = tantivy.Document()
    document.add_integer("id", number)
    return document


def _merge(folder: Path) -> bool:
    """True if none of its segments is left."""
    before, index = segments_in(folder), tantivy.Index.open(str(folder))
    largest = max((segment.max_doc for segment in before), default=0)
    with index.writer(_LEAST_HEAP + _HEAP_A_DOCUMENT * largest, num_threads=1) as writer:
        ballast = _empty_document(_BALLAST)
        for _ in range(largest):
            writer.add_document(ballast)
        writer.delete_documents_by_term("id", _BALLAST)
        for _ in range(max(1, _SEGMENTS_A_MERGE - len(before))):
            writer.add_document(_empty_document(_FILLER))
            writer.commit()
    with index.writer(_LEAST_HEAP, num_threads=1) as writer:
        writer.delete_documents_by_term("id", _FILLER)
    return not any(segment in before for segment in segments_in(folder))


def _copy_terms(source: Path, target: Path) -> None:
    """Marked as unfinished, so that no crash leaves two indexes that claim to be whole."""
    draft = target / "draft"
    copy_database(source / TERMS, draft)
    with contextlib.closing(open_derived(draft)) as db, db.transaction():
        db.set_state("finished", None)
    draft.rename(target / TERMS)


def _end_with_the_daemon() -> None:
    os.read(0, 1)
    os._exit(1)


def main(source: Path, target: Path) -> None:
    threading.Thread(target=_end_with_the_daemon, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)
    if not any(_copy_segments(source, target) for _ in range(_TRIES)):
        sys.exit(1)
    for path in files_of(segments_in(target), target):
        check_file(path)  # Or the merge would give the damage a good checksum.
    if not any(_merge(target) for _ in range(_TRIES)):
        sys.exit(1)
    _copy_terms(source, target)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
