"""Reads what the directories that are subscribed to say of pages."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list
from sour_schema.directory import Citation

_UNKNOWN = "pages.visit_count = 0 and pages.version_id is null"
"""Once a page is read or fetched, the library judges it for itself."""


class Listing(NamedTuple):
    directory: str
    """Its title, with the host that serves it, since anyone may choose any title."""
    citation: Citation


def listings_of(db: Connections, page_ids: Iterable[int]) -> dict[int, list[Listing]]:
    """For those of the pages that the library knows only from directories."""
    rows = db.rows(
        f"""select page_id, directories.title, citation from listings
        join directories on directories.url = directory join pages on pages.id = page_id
        where page_id {IN_LIST} and {_UNKNOWN} order by directory""",
        id_list(page_ids),
    )
    found: dict[int, list[Listing]] = {}
    for page, title, citation in rows:
        listing = Listing(title, msgspec.json.decode(citation, type=Citation))
        found.setdefault(page, []).append(listing)
    return found


def origin_of(listings: list[Listing]) -> str:
    return ", ".join(listing.directory for listing in listings)


def listed_ids(db: Connections) -> set[int]:
    """The pages whose facets are another person's."""
    sql = f"select page_id from listings join pages on pages.id = page_id where {_UNKNOWN}"
    return set(db.column(sql))
