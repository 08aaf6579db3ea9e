"""Makes and edits collections."""

from msgspec.structs import replace

from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.names import one_line
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.service.robot.crawling import screen_for, start_url
from sour.store import collections, refreshes, statements
from sour.store.connections import Connections
from sour_schema.collections import (
    AddSources,
    Collection,
    CollectionSource,
    CollectionStatus,
    DeleteCollection,
    GetCollection,
    ListCollections,
    RemoveSources,
    ScheduleCollection,
    SourceKind,
    SourceStatus,
)


def _status(db: Connections, name: str) -> CollectionStatus:
    found, approved = collections.collection(db, name), refreshes.approved_zones(db)
    sources, refresh = collections.sources(db, found.name), refreshes.of(db, found.name)
    held = [collections.pages_of_source(db, source) for source in sources]
    return CollectionStatus(
        found.name,
        found.description,
        len(set().union(*held)),
        [
            SourceStatus(source.url, source.kind, len(ids), source.url in approved)
            for source, ids in zip(sources, held, strict=True)
        ],
        found.every_hours,
        scheduled=bool(found.every_hours) and found.every_hours == refresh.approved_hours,
        refreshed_at=refresh.at,
        outcome="It is being refreshed." if refresh.requested else refresh.outcome,
    )


@question
def list_collections(library: Library, request: ListCollections) -> list[CollectionStatus]:
    names = [one.name for one in statements.every(library.db, Collection)]
    return [_status(library.db, name) for name in sorted(names, key=str.casefold)]


@question
def get_collection(library: Library, request: GetCollection) -> CollectionStatus:
    return _status(library.db, request.name)


def _kind(url: str, asked: SourceKind | None) -> SourceKind:
    if url.startswith("file:"):
        return "folder" if url.endswith("/") else "page"
    return asked if asked and asked != "folder" else "site"


@change
def add_sources(library: Library, request: AddSources) -> CollectionStatus:
    db, urls = library.db, [*map(start_url, request.urls)]
    for url in urls:
        screen_for(library, url)

    def add() -> None:
        name = one_line(request.name)
        found = statements.get(db, Collection, name) or Collection(name)
        if request.description is not None:
            found = replace(found, description=request.description)
        statements.put(db, found)
        for url in urls:
            kind = _kind(url, request.kind)
            statements.put(
                db, CollectionSource(found.name, url, kind, request.depth, request.max_pages)
            )
            refreshes.approve(db, url)

    library.edit(add)
    return _status(db, request.name)


@change
def remove_sources(library: Library, request: RemoveSources) -> CollectionStatus:
    db = library.db

    def remove() -> None:
        name = collections.collection(db, request.name).name
        for url in map(canonical_url, request.urls):
            if request.suggested:  # One that was taken back is not suggested.
                statements.put(db, CollectionSource(name, url))
            if not any(
                statements.remove(db, CollectionSource(name, one)) for one in (url, f"{url}/")
            ):
                raise SourError("not_found", f"“{name}” has no source {url}. Give it as listed.")
        collections.drop_leftovers(db)

    library.edit(remove)
    return _status(db, request.name)


@change
def delete_collection(library: Library, request: DeleteCollection) -> None:
    db = library.db

    def delete() -> None:
        name = collections.collection(db, request.name).name
        for source in collections.sources(db, name):
            statements.remove(db, CollectionSource(name, source.url))
        statements.remove(db, Collection(name))
        refreshes.drop(db, name)
        collections.drop_leftovers(db)

    library.edit(delete)


@change
def schedule_collection(library: Library, request: ScheduleCollection) -> CollectionStatus:
    db = library.db

    def schedule() -> None:
        found = collections.collection(db, request.name)
        statements.put(db, replace(found, every_hours=request.every_hours))
        refreshes.update(db, found.name, approved_hours=request.every_hours)

    library.edit(schedule)
    return _status(db, request.name)
