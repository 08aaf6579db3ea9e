"""Where and when the robot came by each page, and what lets it ask whether the page has changed."""

from typing import NamedTuple

from msgspec.structs import astuple

from sour.store.connections import Connections
from sour_schema.robot import Provenance

_READ_VERSION = """provenance join versions
    on versions.page_id = provenance.page_id and digest = text_digest"""


class Validators(NamedTuple):
    etag: str = ""
    last_modified: str = ""


def of(db: Connections, page_id: int) -> Provenance | None:
    sql = """select source_url, found_on, first_at, checked_at, by_browser, zone from provenance
        where page_id = ?"""
    for source, found_on, first, checked, by_browser, zone in db.rows(sql, page_id):
        return Provenance(source, found_on, first, checked, bool(by_browser), zone)
    return None


def anonymous_version(db: Connections, page_id: int) -> int | None:
    """The version that the robot fetched with no login, which anyone else could fetch too."""
    sql = f"select id from {_READ_VERSION} where provenance.page_id = ? and not by_browser"
    version: int | None = db.value(sql, page_id)
    return version


def last_reading(db: Connections, url: str) -> tuple[int | None, Validators]:
    """The version that the robot read last, if it is still kept, with its validators."""
    sql = f"""select id, etag, last_modified from {_READ_VERSION}
        where provenance.page_id = (select id from pages where url = ?)"""
    for version, *validators in db.rows(sql, url):
        return version, Validators(*validators)
    return None, Validators()


def record(db: Connections, url: str, came: Provenance, validators: Validators) -> None:
    """Call it once the text read at `checked_at` is stored. A page keeps its first source."""
    db.run(
        """insert into provenance select pages.id, url_key, ?2, ?3, ?4, ?5, ?6, ?7, digest, ?8, ?9
        from pages join versions on page_id = pages.id where url = ?1 and last_at = ?5
        on conflict do update set (checked_at, by_browser, zone, text_digest, etag, last_modified)
            = (?5, ?6, ?7, excluded.text_digest, ?8, ?9)""",
        *(url, *astuple(came), *validators),
    )


def confirm(db: Connections, url: str, at: str) -> None:
    sql = (
        "update provenance set checked_at = ? where page_id = (select id from pages where url = ?)"
    )
    db.run(sql, at, url)


def without_text(db: Connections) -> dict[int, str]:
    """The person's own web pages that have only an address, the last read first."""
    sql = """select id, url from pages where version_id is null and url like 'http%'
        and id not in borrowed_pages order by last_read desc"""
    return dict(db.rows(sql))
