"""Remembers where each action began, what it has done, and which notes it wrote."""

from datetime import UTC, datetime

from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour.store.pages import last_id


def marked(db: Connections) -> dict[str, str]:
    return dict(db.rows("select name, rule from action_marks"))


def mark(db: Connections, rules: dict[str, str]) -> None:
    """A new or changed rule starts from now."""
    db.run_many(
        "delete from action_marks where name = ? and rule = ?",
        [*marked(db).items() - rules.items()],
    )
    db.run_many(
        "insert or ignore into action_marks values (?, ?, ?, ?)",
        [(*item, last_id(db), stamp(datetime.now(UTC))) for item in rules.items()],
    )


def due(db: Connections, name: str, page_ids: list[int], *, on_change: bool) -> list[int]:
    """Those that arrived since the action began, or whose text changed since it last ran.

    A page that a stranger's directory or ping brought waits until it is read.
    """
    return db.column(
        """select id from pages join action_marks as mark on mark.name = ?1
        left join action_runs as run on run.name = ?1 and run.page_id = id
        where id in (select value from json_each(?2))
        and (visit_count or inserted_by not in ('directory', 'ping')) and iif(?3,
            pages.modifications > coalesce(run.modifications, 0) and modified_at >= mark.at,
            id > mark.page_id and run.name is null)""",
        name,
        id_list(page_ids),
        on_change,
    )


def note_runs(db: Connections, name: str, page_ids: list[int]) -> None:
    db.run(
        f"""replace into action_runs select name, id, modifications from pages, action_marks
        where name = ? and id {IN_LIST}""",
        name,
        id_list(page_ids),
    )


def written_digest(db: Connections, folder: str, name_digest: bytes) -> bytes | None:
    sql = "select digest from written_notes where folder = ? and name_digest = ?"
    digest: bytes | None = db.value(sql, folder, name_digest)
    return digest


def note_written(
    db: Connections, page: int, folder: str, name_digest: bytes, digest: bytes
) -> None:
    db.run("replace into written_notes values (?, ?, ?, ?)", page, folder, name_digest, digest)


def orphaned_notes(db: Connections) -> list[tuple[str, bytes, bytes]]:
    sql = "select folder, name_digest, digest from written_notes where page_id not in "
    return db.rows(sql + "(select id from pages)")


def drop_orphaned_notes(db: Connections) -> None:
    db.run("delete from written_notes where page_id not in (select id from pages)")
