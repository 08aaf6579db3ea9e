"""Keeps statements, each under its key with the time when it was made or taken back.

A removed statement stays as a marked row, so that another machine's older copy does not revive it.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from sour.model.errors import SourError
from sour.model.names import folded
from sour.store.changes import note_changes
from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list, stamp
from sour_schema.catalogue import STATEMENTS
from sour_schema.statement import Statement

S = TypeVar("S", bound=Statement)


class Stated(NamedTuple):
    number: int
    """Counts up with every change, so that a reader can go on from where it stopped."""
    statement: Statement
    at: str
    removed: bool


def _type(kind: type[Statement]) -> str:
    return str(kind.__struct_config__.tag)


def _folded(name: str | list[str]) -> str:
    return folded(name) if isinstance(name, str) else id_list(map(folded, name))


def _key(kind: type[Statement], *values: str) -> str:
    """Names are the same in any letter case. URLs are not."""
    return id_list(
        value if field.endswith("url") else _folded(value)
        for field, value in zip(kind.KEY, values, strict=True)
    )


def key_of(statement: Statement) -> tuple[str, str]:
    kind = type(statement)
    return _type(kind), _key(kind, *(getattr(statement, field) for field in kind.KEY))


def _checked_body(statement: Statement) -> str:
    """Limits are checked only in decoding, so one stored past them would fail every read."""
    try:
        body = msgspec.json.encode(statement)
        msgspec.json.decode(body, type=type(statement))
    except msgspec.ValidationError as error:
        kind = _type(type(statement)).replace("_", " ")
        raise SourError(
            "bad_input", f"That {kind} cannot be kept ({error}). Shorten it or correct it."
        ) from error
    return body.decode()


def _queue_subject(db: Connections, statement: Statement) -> None:
    """A page is indexed with what is said of it."""
    if url := getattr(statement, "url", None):
        note_changes(db, db.column("select id from pages where url = ?", url))


def _store(db: Connections, statement: Statement, at: str, removed: bool) -> None:
    url = getattr(statement, "url", None)
    db.run(
        "replace into statements values (null, ?, ?, ?, ?, ?, ?)",
        *(*key_of(statement), url, _checked_body(statement), at, removed),
    )
    _queue_subject(db, statement)


def _latest(db: Connections, statement: Statement) -> tuple[str, bool, str]:
    sql = "select at, removed, body from statements where type = ? and key = ?"
    at, removed, body = next(iter(db.rows(sql, *key_of(statement))), ("", True, ""))
    return at, bool(removed), body


def was_made(db: Connections, statement: Statement) -> bool:
    """Whether one with its key stands, or was taken back."""
    return bool(_latest(db, statement)[0])


def stands(db: Connections, statement: Statement) -> bool:
    """Just as it is."""
    return _latest(db, statement)[1:] == (False, msgspec.json.encode(statement).decode())


def was_taken_back(db: Connections, statement: Statement) -> bool:
    at, removed, _ = _latest(db, statement)
    return bool(at) and removed


def put(db: Connections, statement: Statement, *, removed: bool = False) -> bool:
    """Make a statement now, or take it back. False if that changes nothing."""
    at, was_removed, body = _latest(db, statement)
    if removed == was_removed and (removed or body == msgspec.json.encode(statement).decode()):
        return False
    moment = datetime.now(UTC)
    if at:  # It must outrank what it replaces, even if another machine's clock runs ahead.
        moment = max(moment, datetime.fromisoformat(at) + timedelta(milliseconds=1))
    _store(db, statement, stamp(moment), removed)
    return True


def remove(db: Connections, statement: Statement) -> bool:
    """Only its key matters. Pass no more of it than that, since what is passed is kept."""
    return put(db, statement, removed=True)


def outranks(db: Connections, statement: Statement, at: datetime, *, removed: bool) -> bool:
    return (stamp(at), removed, msgspec.json.encode(statement).decode()) > _latest(db, statement)


def merge(db: Connections, statement: Statement, at: datetime, *, removed: bool = False) -> bool:
    """Take in a statement made elsewhere. The later one wins, in whichever order they arrive."""
    is_later = outranks(db, statement, at, removed=removed)
    if is_later:
        _store(db, statement, stamp(at), removed)
    return is_later


def _standing(db: Connections, kind: type[S], condition: str, *values: object) -> list[S]:
    sql = f"select body from statements where {condition} and not removed order by at, key"
    return [msgspec.json.decode(body, type=kind) for body in db.column(sql, *values)]


def get(db: Connections, kind: type[S], *key: str) -> S | None:
    found = _standing(db, kind, "type = ? and key = ?", _type(kind), _key(kind, *key))
    return next(iter(found), None)


def every(db: Connections, kind: type[S]) -> list[S]:
    """The oldest first."""
    return _standing(db, kind, "type = ?", _type(kind))


def about(db: Connections, kind: type[S], url: str) -> list[S]:
    return _standing(db, kind, "+type = ? and url = ?", _type(kind), url)


def after(db: Connections, number: int) -> Iterator[Stated]:
    """Every change since that one, removals too."""
    sql = "select number, type, body, at, removed from statements where number > ? order by number"
    for later, name, body, at, removed in db.run(sql, number):
        yield Stated(later, msgspec.json.decode(body, type=STATEMENTS[name]), at, bool(removed))


def last_number(db: Connections) -> int:
    return int(db.value("select seq from sqlite_sequence where name = 'statements'") or 0)


def latest_statements(db: Connections, types: Iterable[str]) -> tuple[int, int]:
    """Differs whenever a statement of these types is made, taken back or forgotten."""
    sql = f"""select count(*), coalesce(max(number), 0) from statements
    where type {IN_LIST}"""
    count, number = db.rows(sql, id_list(types))[0]
    return count, number


def forget(db: Connections, is_forgotten: Callable[[str, str], bool]) -> int:
    """Take URLs out of every statement, and count those that held one.

    `is_forgotten` is given the time of the statement, then the URL.
    """
    count = 0
    for number, statement, at, removed in list(after(db, 0)):
        left = statement.without(partial(is_forgotten, at))
        if left != statement:
            count += 1
            db.run("delete from statements where number = ?", number)
            _queue_subject(db, statement)
            if left:
                _store(db, left, at, removed)
    return count
