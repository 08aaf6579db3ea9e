"""What is kept for each site: its icon, and the room that its pages take."""

from typing import NamedTuple

from sour.store.connections import Connections
from sour.store.pages import Page


class SiteSize(NamedTuple):
    host: str
    pages: int
    bytes: int
    """Of compressed text and references, in every version."""


def largest(db: Connections, limit: int) -> list[SiteSize]:
    sql = "select * from site_sizes order by bytes desc, pages desc, host limit ?"
    return [SiteSize(*row) for row in db.run(sql, limit)]


def hosts_under(db: Connections, domain: str) -> dict[str, int]:
    """The domain and its subdomains, each with its number of pages."""
    sql = """select host, pages from site_sizes
        where host = ?1 or substr(host, -length(?1) - 1) = '.' || ?1"""
    return dict(db.rows(sql, domain))


def keep_icon(db: Connections, page: Page, png: bytes) -> None:
    """It is forgotten with the page that showed it."""
    db.run("replace into site_icons values (?, ?, ?)", page.host, page.id, png)


def icon(db: Connections, host: str) -> bytes | None:
    found: bytes | None = db.value("select png from site_icons where host = ?", host)
    return found
