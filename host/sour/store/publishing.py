"""Tells what a stranger could see of a page from what only the person saw."""

from sour.conceptualize.clues import Specimen
from sour.store import pages
from sour.store.connections import Connections


def inner_hosts(db: Connections) -> set[str]:
    """Hosts that answered the robot from a private address, however public their names look."""
    sql = "select host from provenance join pages on id = page_id where zone != 'public'"
    return set(db.column(sql))


def specimen_in(db: Connections, url: str, version: int) -> tuple[Specimen, list[str]]:
    """One version of a page, with the links in its content. Its title is never a bookmark's."""
    title, language, text = pages.text_in(db, version)
    links = [one.url for one in pages.references_in(db, version) if one.anchor is not None]
    return Specimen(url, title, text, language, len(links)), links
