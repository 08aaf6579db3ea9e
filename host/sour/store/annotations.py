"""Reads the tags, notes and bookmarks that a person has given objects."""

from typing import NamedTuple

from sour.model.names import folded
from sour.store import statements
from sour.store.connections import Connections
from sour_schema.annotations import Note, Tag
from sour_schema.bookmarks import Bookmark

_TAGS = "from statements where type = 'tag' and not removed"


class Annotations(NamedTuple):
    tags: list[str]
    note: str
    bookmarks: list[Bookmark]


def annotations_of(db: Connections, url: str) -> Annotations:
    if not db.value("select 1 from statements where url = ?", url):
        return Annotations([], "", [])
    return Annotations(
        sorted((tag.name for tag in statements.about(db, Tag, url)), key=str.casefold),
        "".join(note.text for note in statements.about(db, Note, url)),
        statements.about(db, Bookmark, url),
    )


def is_spoken_of(db: Connections, url: str) -> bool:
    return bool(db.value("select 1 from statements where url = ? and not removed", url))


def tag_counts(db: Connections) -> dict[str, int]:
    """The commonest first. Spellings that differ in case are one tag."""
    sql = f"""select min(json_extract(body, '$.name')) as name, count(*) {_TAGS}
    group by json_extract(key, '$[1]') order by count(*) desc, name"""
    return dict(db.rows(sql))


def tagged(db: Connections, name: str) -> list[str]:
    sql = f"select url {_TAGS} and json_extract(key, '$[1]') = ? order by at desc"
    return db.column(sql, folded(name))
