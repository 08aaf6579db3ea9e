"""Changes statements so that the change can be taken back."""

from collections.abc import Sequence

import msgspec

from sour.store import statements
from sour.store.connections import Connections
from sour_schema.catalogue import STATEMENTS
from sour_schema.statement import Statement

MOST_UNDOABLE = 50


def modify(
    db: Connections, change: str, put: Sequence[Statement], remove: Sequence[Statement] = ()
) -> None:
    before = []
    for statement, removed in [*((one, True) for one in remove), *((one, False) for one in put)]:
        kind, key = statements.key_of(statement)
        sql = "select body, removed from statements where type = ? and key = ?"
        was = db.rows(sql, kind, key) or [(msgspec.json.encode(statement).decode(), True)]
        if statements.put(db, statement, removed=removed):
            before.append((kind, msgspec.Raw(was[0][0]), bool(was[0][1])))
    if before:
        text = msgspec.json.encode(before[::-1]).decode()
        number = db.run("insert into undo values (null, ?, ?)", change, text).lastrowid
        db.run("delete from undo where number <= ? - ?", number, MOST_UNDOABLE)


def undoable(db: Connections) -> list[str]:
    return db.column("select change from undo order by number desc")


def undo(db: Connections) -> str | None:
    """Takes back the latest change, and says what it was."""
    for number, change, before in db.rows("select * from undo order by number desc limit 1"):
        steps = msgspec.json.decode(before, type=list[tuple[str, msgspec.Raw, bool]])
        for kind, body, removed in steps:
            statements.put(db, msgspec.json.decode(body, type=STATEMENTS[kind]), removed=removed)
        db.run("delete from undo where number = ?", number)
        return str(change)
    return None
