"""Tells what a stranger could see of a page from what only the person saw."""

from collections.abc import Iterable

from sour.store.connections import Connections
from sour.store.packing import id_list
from sour.store.pages import Page


def zones_seen_by_robot(db: Connections, page_ids: Iterable[int]) -> dict[int, str]:
    """The pages whose current text was fetched with no login, and the zone that it came from."""
    rows = db.rows(
        """select pages.id, 'public' from pages join versions on versions.id = version_id
        where pages.id in (select value from json_each(?)) and not exists (
            select 1 from visits where uid = visit_uid and visits.page_id = pages.id)""",
        id_list(page_ids),
    )
    return dict(rows)


def own_title(db: Connections, page: Page) -> str:
    """Never what the person called it in a bookmark."""
    return db.value("select title from versions where id = ?", page.version_id) or ""
