"""Finds the pages that have gone unread for long."""

from datetime import datetime

from sour.store.connections import Connections
from sour.store.packing import stamp


def unread_since(db: Connections, moment: datetime) -> set[str]:
    """Their URLs, but not of bookmarks, nor of pages that the person has said anything of."""
    return set(
        db.column(
            """select url from pages where last_read < ?
            and not exists (select 1 from statements where url = pages.url and not removed)
            and not exists (select 1 from visits where page_id = pages.id and how = 'bookmark')""",
            stamp(moment),
        )
    )
