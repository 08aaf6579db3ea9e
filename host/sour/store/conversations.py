"""Finds the pages that link to a URL, those that share its site, and the way that led to it."""

from datetime import datetime

import msgspec

from sour.conceptualize.spaces import Space, space_of_host
from sour.store.bulk import json_rows
from sour.store.connections import Connections
from sour.store.packing import id_list
from sour.store.pages import Page
from sour.store.sites import hosts_under
from sour_schema.conversations import Approach

_LISTED = "in (select value from json_each(?1))"
SOURCES = f"""select page_id from citations where target_key {_LISTED}
    union select page_id from further_citations where target_key {_LISTED}"""
"""The pages that link, from their content, to any of the keys in the first parameter."""
_IN_RANGES = """select pages.id from json_each(?1) cross join pages
    on url >= json_extract(value, '$[0]') and url < json_extract(value, '$[1]')"""
_MOST_RANKED = 1_000
_LONGEST_WAY = 6


def sources(
    db: Connections, keys: list[int], url: str, host: str, limit: int, offset: int
) -> tuple[list[int], int]:
    """Some of the pages that link to a URL, and how many do.

    Of a great many, only the latest are ranked, and the rest follow them.
    """
    gathered = db.value(
        f"""select json_group_array(page_id) from (
            select page_id from citations where target_key {_LISTED}
            union all select page_id from further_citations where target_key {_LISTED})""",
        id_list(keys),
    )
    itself = db.column("select id from pages where url = ?", url)
    ids = sorted({*msgspec.json.decode(gathered)}.difference(itself), reverse=True)
    ids[:_MOST_RANKED] = db.column(
        f"select id from pages where id {_LISTED} order by host = ?2, visit_count = 0, id desc",
        *(id_list(ids[:_MOST_RANKED]), host),
    )
    return ids[offset : offset + limit], len(ids)


def _ranges(space: Space) -> str:
    """The address itself, and what goes on from it with a slash or a question mark."""
    ends = (("", "\x01"), ("/", "0"), ("?", "@"))
    return json_rows([(start + a, start + b) for start in space.addresses for a, b in ends])


def _latest(db: Connections, hosts: list[str], most: int, but: str = "[]") -> list[int]:
    """Those that were read come first. `but` holds ranges of URLs to pass over."""
    found: dict[int, None] = {}
    for condition in ("visit_count > 0", "true"):
        if len(found) < most:
            sql = f"""select id from pages where host in (select value from json_each(?2))
                and {condition} and +id not in ({_IN_RANGES}) order by id desc limit ?3"""
            found |= dict.fromkeys(db.column(sql, but, id_list(hosts), most))
    return list(found)[:most]


def on_site(db: Connections, space: Space, most: int) -> tuple[list[int], int]:
    """The site's latest pages, the read ones first, and how many it has."""
    if not space.addresses:
        hosts = hosts_under(db, space.name)
        own = [host for host in hosts if space_of_host(host).name == space.name]
        return _latest(db, own, most), sum(hosts[host] for host in own)
    ids = db.column(
        f"""select id from pages where id in ({_IN_RANGES} order by pages.id desc limit ?2)
        order by visit_count = 0, id desc limit ?3""",
        *(_ranges(space), max(most, _MOST_RANKED), most),
    )
    return ids, db.value(f"select count(*) from ({_IN_RANGES})", _ranges(space))


def neighbours(db: Connections, space: Space, most: int) -> list[int]:
    """The latest pages of other people on the same shared host."""
    if not space.host:
        return []
    hosts = [
        host for host in hosts_under(db, space.host) if not f".{host}".endswith(f".{space.name}")
    ]
    return _latest(db, hosts, most, _ranges(space))


def way_to(db: Connections, page: Page) -> list[Approach]:
    """Reloading a page, or going back to it, is not how the person came to it."""
    rows = db.rows(
        """with recursive way (id, steps) as (
            select * from (select id, 0 from visits where page_id = ?
                order by how in ('reload', 'history'), at desc limit 1)
            union all select from_visit_id, steps + 1 from way join visits using (id)
            where from_visit_id not null and steps < ?)
        select url, title, at, how, search_words
        from way join visits using (id) join pages on pages.id = page_id order by steps desc""",
        *(page.id, _LONGEST_WAY),
    )
    return [Approach(url, title, datetime.fromisoformat(at), *how) for url, title, at, *how in rows]
