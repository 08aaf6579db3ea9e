"""What sync remembers of files, and marks that tell when one must be written again."""

from pathlib import Path

from sour.store.connections import Connections


def file_states(db: Connections) -> dict[str, str]:
    return dict(db.rows("select path, state from sync_files"))


def note_file(db: Connections, path: Path, state: str) -> None:
    with db.transaction():
        db.run("replace into sync_files values (?, ?)", str(path), state)


def statements_mark(db: Connections) -> str:
    return str(db.rows("select count(*), max(number) from statements")[0])


def page_marks(db: Connections, pages_a_file: int) -> dict[int, str]:
    """For each run of ids. Time in front and links between visits are not in the queue."""
    rows = db.rows(
        """select id / ?, count(*), max(number), total(seconds), total((
            select count(from_visit_id) + total(sequence) from visits where page_id = pages.id))
        from pages left join changes on changes.page_id = id
        where id not in borrowed_pages group by 1""",
        pages_a_file,
    )
    return {number: str(mark) for number, *mark in rows}
