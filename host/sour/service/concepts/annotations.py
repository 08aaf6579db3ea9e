"""Tags and notes."""

from sour.model.names import one_line
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import annotations, statements
from sour.store.changes import last_change
from sour_schema.annotations import Annotate, GetTagged, GetTags, Note, Tag

_FINDABLE_SECONDS = 2


@change
def annotate(library: Library, request: Annotate) -> None:
    urls, db = [library.known_object(url) for url in request.urls], library.db

    def write() -> None:
        for url in urls:
            for name in request.remove_tags:
                statements.remove(db, Tag(url, name))
            for name in request.add_tags:
                statements.put(db, Tag(url, one_line(name)))
            if request.note is not None:
                text = request.note.strip()
                statements.put(db, Note(url, text), removed=not text)

    library.edit(write)
    library.indexer.catch_up(last_change(db), _FINDABLE_SECONDS)


@question
def get_tags(library: Library, request: GetTags) -> dict[str, int]:
    return annotations.tag_counts(library.db)


@question
def get_tagged(library: Library, request: GetTagged) -> list[str]:
    return annotations.tagged(library.db, request.name)
