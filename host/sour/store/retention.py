"""Finds the pages that have gone unread for long."""

from datetime import datetime

from sour.store.connections import Connections
from sour.store.packing import stamp


def unread_since(db: Connections, moment: datetime) -> set[str]:
    """Their URLs, but not of those with a statement, such as a bookmark, a tag or a note.

    A page without visits was added on purpose, and has no reading to age from. So was one that
    a crawl brought.
    """
    return set(
        db.column(
            """select url from pages where last_read < ? and visit_count
            and not exists (select 1 from provenance where page_id = pages.id and source_url != '')
            and not exists (select 1 from statements where url = pages.url and not removed)""",
            stamp(moment),
        )
    )
