"""The redirects that led to pages, and the other names that a URL has through them."""

import contextlib
from collections.abc import Iterable
from datetime import datetime

from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.objects import url_key
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.tombstones import keys_over
from sour_schema.requests import Visit

_STANDING = """not exists (
    select 1 from pages as source
    where source.url_key = source_key and source.last_read > redirects.at and source.visit_count)"""
"""An address that has since shown a page of its own led elsewhere only for a while."""


def note(db: Connections, url: str, visit: Visit) -> None:
    """Call it once the page at the canonical `url` is stored."""
    for source in visit.via:
        with contextlib.suppress(SourError):
            if (name := canonical_url(source)) != url:
                put(db, keys_over(name), url, visit.id, visit.at)


def put(db: Connections, keys: list[int], url: str, visit: str, at: datetime) -> None:
    """The keys are that of the source, and then those of its sites."""
    source, *sites = keys
    db.run(
        """insert into redirects
        select ?1, id, (select id from visits where uid = ?2 and page_id = pages.id), ?3
        from pages where url = ?4
        on conflict do update set (page_id, visit_id, at)
            = (excluded.page_id, excluded.visit_id, excluded.at)
        where (?3, ?4) > (at, (select url from pages where id = redirects.page_id))""",
        *(source, visit, stamp(at), url),
    )
    db.run_many(
        """insert or ignore into redirect_sites
        select ?, source_key from redirects where source_key = ?""",
        [(site, source) for site in sites],
    )


def destinations(db: Connections, urls: Iterable[str]) -> dict[str, str]:
    """Where those of the URLs lead that are known to redirect."""
    keys = {url_key(url): url for url in urls}
    rows = db.rows(
        f"""select source_key, url from redirects join pages on pages.id = page_id
        where source_key {IN_LIST} and {_STANDING}""",
        id_list(keys),
    )
    return {keys[key]: url for key, url in rows}


def destination(db: Connections, url: str) -> str:
    """A page may move more than once, and even back."""
    way = [url]
    while (onward := destinations(db, way[-1:]).get(way[-1])) and onward not in way:
        way.append(onward)
    return way[-1]


def keys_of(db: Connections, url: str) -> list[int]:
    """The keys under which a link to this URL may stand."""
    scheme, _, rest = url.partition(":")
    twin = {"http": f"https:{rest}", "https": f"http:{rest}"}.get(scheme, url)
    return db.column(
        f"""with recursive names (key) as (
            select ?1
            union select ?2 where not exists (select 1 from pages where url_key = ?2)
            union select source_key from names join pages on url_key = key
                join redirects on page_id = pages.id where {_STANDING})
        select key from names""",
        *(url_key(url), url_key(twin)),
    )
