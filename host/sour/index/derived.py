"""Opens a SQLite file whose contents can be made again."""

from pathlib import Path

from sour.store.connections import Connections


def open_derived(path: Path) -> Connections:
    db = Connections(path, durable=False)
    with db.transaction():
        db.run("create table if not exists state (name text primary key, value)")
    return db
