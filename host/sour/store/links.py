"""The links in pages' main content, and the other ties between stored pages."""

from collections.abc import Iterable

from sour.model.objects import Reference, url_key
from sour.store import statements
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list
from sour.store.pages import Page
from sour_schema.rules import Unrelated

MAX_CITATIONS = 300
"""For one page. One with more is an index, whose every link says little."""
_MOST_FOLLOWED = 100
_MOST_COUNTED = 1000


def replace_further(db: Connections, page_id: int, cited: list[Reference]) -> None:
    """The links past those that count for related pages. Conversations need them all."""
    db.run("delete from further_citations where page_id = ?", page_id)
    if cited:
        rows = [(page_id, url_key(reference.url)) for reference in cited]
        db.run_many("insert or ignore into further_citations values (?, ?)", rows)


def replace_citations(db: Connections, page_id: int, references: list[Reference]) -> None:
    """Store a page's links, and queue each stored target whose anchor texts thereby change."""
    cited = [reference for reference in references if reference.anchor is not None]
    replace_further(db, page_id, cited[MAX_CITATIONS:])
    new = {url_key(reference.url): reference.anchor for reference in cited[:MAX_CITATIONS]}
    old = dict(db.rows("select target_key, anchor from citations where page_id = ?", page_id))
    if new == old:
        return
    db.run("delete from citations where page_id = ?", page_id)
    db.run_many(
        "insert into citations values (?, ?, ?)", [(page_id, *item) for item in new.items()]
    )
    targets = [
        target
        for key, anchor in new.items() ^ old.items()
        for target in db.column(
            """select id from pages where url_key = ?1 and not instr(lower(title), lower(?2))
            and not exists (
                select 1 from citations where target_key = ?1 and anchor = ?2 and page_id != ?3)""",
            key,
            anchor,
            page_id,
        )
    ]
    note_changes(db, targets)


def queue_cited(db: Connections, page_ids: Iterable[int]) -> None:
    """Call it before these pages go, since their targets are indexed with their words."""
    note_changes(db, {target for _, _, target in cited_by(db, page_ids) if target})


def anchors_to(db: Connections, page: Page) -> list[str]:
    """What other pages call this one, where that is not its title."""
    return db.column(
        """select distinct anchor from citations
        where target_key = ? and not instr(lower(?), lower(anchor)) limit 50""",
        page.url_key,
        page.title,
    )


def citing(db: Connections, key: int) -> list[int]:
    """The latest pages that link to a URL from their main content."""
    return db.column(
        "select page_id from citations where target_key = ? order by page_id desc limit ?",
        key,
        _MOST_FOLLOWED,
    )


def cited_by(db: Connections, page_ids: Iterable[int]) -> list[tuple[int, int, int | None]]:
    """Each link from these pages: its source, its target's key, and the target if it is stored."""
    return db.rows(
        f"""select citations.page_id, target_key, pages.id from citations
        left join pages on url_key = target_key
        where citations.page_id {IN_LIST}""",
        id_list(page_ids),
    )


def count_incoming(db: Connections, page_ids: Iterable[int]) -> dict[int, int]:
    """How many links lead to each page, up to a number past which one more means nothing."""
    sql = f"""select id, (select count(*) from (
        select 1 from citations where target_key = url_key limit ?))
        from pages where id {IN_LIST}"""
    return dict(db.rows(sql, _MOST_COUNTED, id_list(page_ids)))


def count_outgoing(db: Connections, page_ids: Iterable[int]) -> dict[int, int]:
    sql = "select value, (select count(*) from citations where page_id = value) from json_each(?)"
    return dict(db.rows(sql, id_list(page_ids)))


def read_together(db: Connections, page: Page) -> dict[int, str]:
    """The pages one step away on a trail, or opened from the same page, with the latest time."""
    rows = db.run(
        """with mine as (select * from visits where page_id = ? order by at desc limit 20)
        select page_id, max(at) from (
            select other.page_id, mine.at from mine
            join visits other on other.id = mine.from_visit_id
            union all
            select other.page_id, other.at from mine
            join visits other on other.from_visit_id = mine.id
            union all
            select other.page_id, other.at from mine
            join visits other on other.from_visit_id = mine.from_visit_id
        ) where page_id != ?1 group by page_id limit ?""",
        page.id,
        _MOST_FOLLOWED,
    )
    return dict(rows.fetchall())


def set_not_related(db: Connections, page: Page, other: Page, *, undo: bool) -> None:
    statements.put(db, Unrelated(page.url, other.url), removed=undo)


def not_related(db: Connections, page: Page) -> list[int]:
    return db.column(
        """select pages.id from statements, json_each(statements.key)
        cross join pages on pages.url = value
        where statements.type = 'unrelated' and not removed and value != ?1
        and ?1 in (json_extract(statements.key, '$[0]'), json_extract(statements.key, '$[1]'))""",
        page.url,
    )
