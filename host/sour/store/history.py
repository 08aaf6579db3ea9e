"""A page's past: its versions by number, and how it stood when it was read before."""

from datetime import datetime
from typing import NamedTuple

from sour.model.text import Text
from sour.store.connections import Connections
from sour.store.packing import stamp, unpack_text
from sour.store.pages import Page


class EarlierReading(NamedTuple):
    times: int
    last: datetime
    version: int | None
    """The number of the version read then, if its text was kept."""
    changed: bool


def text_at(db: Connections, url: str, number: int) -> Text:
    """Versions count from 1, the oldest first."""
    sql = """select blocks_zstd from versions where page_id = (select id from pages where url = ?)
        order by at, id limit 1 offset ?"""
    return unpack_text(db.value(sql, url, number - 1))


def earlier_reading(db: Connections, page: Page, before: datetime) -> EarlierReading | None:
    sql = "select count(*), max(at) from visits where page_id = ? and at < ?"
    ((times, last),) = db.rows(sql, page.id, stamp(before))
    if not times:
        return None
    sql = """select id, ? between at and last_at and not set_aside from versions
        where page_id = ? order by at, id"""
    versions = enumerate(db.rows(sql, last, page.id), 1)
    seen = [(number, version) for number, (version, was_seen) in versions if was_seen]
    number, version = seen[-1] if seen else (None, page.version_id)
    return EarlierReading(times, datetime.fromisoformat(last), number, version != page.version_id)
