"""Which sources and schedules the person approved on this machine, and when each last ran."""

from typing import Any, NamedTuple

from sour.store import statements
from sour.store.connections import Connections
from sour_schema.collections import Collection


class Refresh(NamedTuple):
    approved_hours: int | None = None
    requested: bool = False
    """The person asked for one that has not yet ended."""
    at: str | None = None
    outcome: str = ""


def _key(name: str) -> str:
    return statements.key_of(Collection(name))[1]


def of(db: Connections, name: str) -> Refresh:
    sql = f"select {', '.join(Refresh._fields)} from refreshes where collection = ?"
    return next((Refresh(*row) for row in db.rows(sql, _key(name))), Refresh())


def update(db: Connections, name: str, **fields: Any) -> None:
    refresh = of(db, name)._replace(**fields)
    db.run("replace into refreshes values (?, ?, ?, ?, ?)", _key(name), *refresh)


def drop(db: Connections, name: str) -> None:
    db.run("delete from refreshes where collection = ?", _key(name))


def approved_zones(db: Connections) -> dict[str, Any]:
    """Each approved source, with its zone; or an empty one until its name is first resolved."""
    return dict(db.rows("select url, zone from approved_sources"))


def approve(db: Connections, url: str, zone: str = "") -> None:
    db.run("replace into approved_sources values (?, ?)", url, zone)
