"""The queue that feeds the derived indexes.

Each page stands in it once, under the number of its last change. An index remembers the last
number that it took in, so a rebuild is a read from zero.
"""

from collections.abc import Iterable

from sour.store.bulk import run_on_rows
from sour.store.connections import Connections


def note_changes(db: Connections, page_ids: Iterable[int]) -> None:
    run_on_rows(db, "replace into changes (page_id) {}", [(page,) for page in page_ids])


def changes_after(db: Connections, number: int, limit: int) -> list[tuple[int, int]]:
    """The next changes, as their numbers and pages."""
    return db.rows("select * from changes where number > ? order by number limit ?", number, limit)


def count_after(db: Connections, number: int) -> int:
    return int(db.value("select count(*) from changes where number > ?", number))


def last_change(db: Connections) -> int:
    return int(db.value("select seq from sqlite_sequence where name = 'changes'") or 0)


def any_between(db: Connections, after: int, last: int) -> bool:
    return bool(
        db.value("select 1 from changes where number between ? and ? limit 1", after + 1, last)
    )


def more_than(db: Connections, count: int, *, after: int) -> bool:
    """Whether more changes than that follow this one. Counting them all is slow in a rebuild."""
    return len(changes_after(db, after, count + 1)) > count
