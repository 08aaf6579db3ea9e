"""Stores the first text of many pages at once, with nothing to compare it with or to replace."""

from sour.model.kept import KeptVersion
from sour.model.objects import url_key
from sour.store.bulk import run_on_rows
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.links import MAX_CITATIONS, replace_further
from sour.store.packing import IN_LIST, id_list
from sour.store.versions import COLUMNS, version_row


def queue_targets(db: Connections, page_ids: list[int]) -> None:
    """Queue each other page that these new ones call by a name that it did not have."""
    targets = db.column(
        """with new as (select value from json_each(?))
        select distinct pages.id from citations as link cross join pages on url_key = target_key
        where link.page_id in new and pages.id not in new
        and not instr(lower(title), lower(anchor)) and not exists (
            select 1 from citations
            where target_key = link.target_key and anchor = link.anchor and page_id not in new)""",
        id_list(page_ids),
    )
    note_changes(db, targets)


def _add_citations(db: Connections, versions: dict[int, KeptVersion]) -> None:
    rows = []
    for page_id, version in versions.items():
        cited = [reference for reference in version.references if reference.anchor is not None]
        if len(cited) > MAX_CITATIONS:
            replace_further(db, page_id, cited[MAX_CITATIONS:])
        rows += [(page_id, url_key(one.url), one.anchor) for one in cited[:MAX_CITATIONS]]
    run_on_rows(db, "replace into citations {}", rows)


def add_first_texts(db: Connections, versions: dict[int, KeptVersion]) -> None:
    """By the ids of pages that have no text. The caller queues those pages."""
    if not versions:
        return
    rows = [version_row(page_id, version) for page_id, version in versions.items()]
    run_on_rows(db, f"insert into versions ({COLUMNS}) {{}}", rows)
    db.run(
        f"""update pages set (version_id, title, language, cut_short, modified_at) = (
            select id, coalesce(nullif(title, ''), listed_title), language, cut_short, at
            from versions where page_id = pages.id)
        where id {IN_LIST}""",
        id_list(versions),
    )
    _add_citations(db, versions)
    queue_targets(db, [*versions])
