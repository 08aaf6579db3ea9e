"""Reads what the classifier needs of pages."""

from collections.abc import Iterable
from typing import NamedTuple

from sour.conceptualize.clues import Specimen
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, unpack_text


class Stored(NamedTuple):
    specimen: Specimen
    class_: str
    last_read: int
    """In seconds since 1970, or 0 if it never was."""


def specimens(db: Connections, page_ids: Iterable[int]) -> dict[int, Stored]:
    rows = db.rows(
        f"""select pages.id, url, pages.title, blocks_zstd, pages.language,
            (select count(*) from citations where citations.page_id = pages.id),
            class, iif(visit_count, cast(strftime('%s', last_read) as integer), 0)
        from pages left join versions on versions.id = version_id
        where pages.id {IN_LIST}""",
        id_list(page_ids),
    )
    return {
        page: Stored(Specimen(url, title, unpack_text(blob), language, links), class_, last_read)
        for page, url, title, blob, language, links, class_, last_read in rows
    }
