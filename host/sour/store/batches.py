"""Reads what the indexes need of many pages at once."""

import msgspec

from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list
from sour_schema.results import VisitDetail

_VISITS = msgspec.json.Decoder(dict[int, list[VisitDetail]])


def visits_by_page(db: Connections, page_ids: list[int]) -> dict[int, list[VisitDetail]]:
    """In no order, and without the page that each came from."""
    sql = """select json_group_object(cast(page.value as text), json((
        select json_group_array(json_object('at', at, 'how', how, 'from_url', null,
            'search_words', search_words, 'seconds', seconds))
        from visits where page_id = page.value))) from json_each(?) as page"""
    return _VISITS.decode(db.value(sql, id_list(page_ids)))


def mentioned(db: Connections, page_ids: list[int]) -> set[int]:
    """Those that another page links to, or that the person has said something of."""
    sql = f"""select id from pages where id {IN_LIST} and (
        exists (select 1 from citations where target_key = url_key)
        or exists (select 1 from statements where url = pages.url))"""
    return set(db.column(sql, id_list(page_ids)))


def with_text(db: Connections, page_ids: list[int]) -> set[int]:
    sql = f"select id from pages where id {IN_LIST} and version_id not null"
    return set(db.column(sql, id_list(page_ids)))


def bare_titles_after(db: Connections, change: int) -> int:
    """How many pages without text have changed since."""
    sql = """select count(*) from changes join pages on id = page_id
        where number > ? and version_id is null"""
    return int(db.value(sql, change))
