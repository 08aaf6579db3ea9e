"""Collections, their sources, and the pages that they hold."""

from sour.model.errors import SourError
from sour.model.folders import as_folder
from sour.model.names import folded, unquoted
from sour.store import statements
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list
from sour_schema.collections import Collection, CollectionSource, Gathered


def collection(db: Connections, name: str) -> Collection:
    wanted = folded(unquoted(name))
    alike = (c for c in statements.every(db, Collection) if folded(unquoted(c.name)) == wanted)
    found = statements.get(db, Collection, name) or next(alike, None)
    if not found:
        raise SourError(
            "not_found", f"There is no collection called {name[:80]!r}. See `sour collections`."
        )
    return found


def sources(db: Connections, name: str) -> list[CollectionSource]:
    every = statements.every(db, CollectionSource)
    return [source for source in every if folded(source.collection) == folded(name)]


def span(source: CollectionSource) -> tuple[str, str]:
    """The first and the last URL that lie under a source's address."""
    if source.kind in ("page", "feed"):
        return source.url, source.url
    return as_folder(source.url), as_folder(source.url) + "\x7f"


def pages_of_source(db: Connections, source: CollectionSource) -> set[int]:
    """Those under its address, however they came, and those that it brought from elsewhere."""
    return set(
        db.column(
            """select id from pages
            where (url between ?1 and ?2 or url = ?3) and id not in borrowed_pages
            union all select pages.id from statements cross join pages using (url)
            where type = 'gathered' and not removed
            and key between '[' || json_quote(?3) || ',' and '[' || json_quote(?3) || '-'""",
            *(*span(source), source.url),
        )
    )


def page_ids(db: Connections, name: str) -> set[int]:
    """Raises `not_found` if there is no such collection."""
    found = sources(db, collection(db, name).name)
    return set().union(*(pages_of_source(db, source) for source in found))


def drop_leftovers(db: Connections) -> None:
    """Take back what was said and approved of sources that no collection has any more."""
    urls = {source.url for source in statements.every(db, CollectionSource)}
    for gathered in statements.every(db, Gathered):
        if gathered.source_url not in urls:
            statements.remove(db, gathered)
    sql = f"delete from approved_sources where url not {IN_LIST}"
    db.run(sql, id_list(urls))
