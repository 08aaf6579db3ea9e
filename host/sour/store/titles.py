"""Looks up many pages by their URLs."""

from collections.abc import Iterable

from sour.store.connections import Connections
from sour.store.packing import id_list


def titles_of(db: Connections, urls: Iterable[str]) -> dict[str, str]:
    """Of those canonical URLs that are in the library."""
    sql = "select url, title from pages where url in (select value from json_each(?))"
    return dict(db.rows(sql, id_list(urls)))
