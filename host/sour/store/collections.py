"""Collections, their sources, and the pages that they hold."""

from sour.model.errors import SourError
from sour.model.folders import folder_of
from sour.store import statements
from sour.store.connections import Connections
from sour_schema.collections import Collection, CollectionSource


def collection(db: Connections, name: str) -> Collection:
    found = statements.get(db, Collection, name)
    if not found:
        raise SourError(
            "not_found", f"There is no collection called {name[:80]!r}. See `sour collections`."
        )
    return found


def sources(db: Connections, name: str) -> list[CollectionSource]:
    wanted = statements.key_of(Collection(name))
    return [
        source
        for source in statements.every(db, CollectionSource)
        if statements.key_of(Collection(source.collection)) == wanted
    ]


def pages_of_source(db: Connections, source: CollectionSource) -> set[int]:
    """Those under its address, however they came, and those that it brought from elsewhere."""
    first = last = source.url
    if source.kind in ("site", "folder"):
        first = folder_of(source.url)
        last = first + "\x7f"
    return set(
        db.column(
            """select id from pages where url between ?1 and ?2
            union all select pages.id from statements cross join pages using (url)
            where type = 'gathered' and not removed
            and key between '[' || json_quote(?3) || ',' and '[' || json_quote(?3) || '-'""",
            *(first, last, source.url),
        )
    )


def page_ids(db: Connections, name: str) -> set[int]:
    """Raises `not_found` if there is no such collection."""
    found = sources(db, collection(db, name).name)
    return set().union(*(pages_of_source(db, source) for source in found))
