"""The links of a long list past those that count for related pages. Conversations need them all."""

from sour.model.objects import Reference, url_key
from sour.store.connections import Connections


def replace_further(db: Connections, page_id: int, cited: list[Reference]) -> None:
    db.run("delete from further_citations where page_id = ?", page_id)
    if cited:
        rows = [(page_id, url_key(reference.url)) for reference in cited]
        db.run_many("insert or ignore into further_citations values (?, ?)", rows)
