"""Reads the pages under one folder's address."""

from typing import NamedTuple

from sour.model.objects import Reference
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, unpack_references

_UNDER = "pages join versions on versions.id = version_id where url between ?1 and ?1 || char(127)"


class Census(NamedTuple):
    """It differs once a page has come, gone or changed, but not when one is only read again."""

    pages: int
    version_ids: float
    reference_bytes: float


def census(db: Connections, folder: str) -> Census:
    sql = f"select count(*), total(version_id), total(length(references_zstd)) from {_UNDER}"
    return Census(*db.rows(sql, folder)[0])


def ids_under(db: Connections, folder: str) -> list[int]:
    """The pages whose URLs begin so."""
    return db.column("select id from pages where url between ?1 and ?1 || char(127)", folder)


def references_under(db: Connections, folder: str) -> dict[str, list[Reference]]:
    rows = db.run(f"select url, references_zstd from {_UNDER}", folder)
    return {url: unpack_references(blob) for url, blob in rows}


def titles(db: Connections, urls: list[str]) -> dict[str, tuple[str, bool]]:
    """Of those that have text: the title, and whether the person has read it."""
    sql = f"""select url, title, visit_count > 0 from pages
        where url {IN_LIST} and version_id not null"""
    return {url: (title, bool(read)) for url, title, read in db.run(sql, id_list(urls))}
