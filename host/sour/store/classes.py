"""Reads the person's classes, and what they have put in them."""

from sour.conceptualize.classes import Hierarchy
from sour.store import statements
from sour.store.connections import Connections
from sour.store.pages import ids_by_url
from sour_schema.classes import Attribute, Instance, OwnClass, Value


def hierarchy(db: Connections) -> Hierarchy:
    return Hierarchy(statements.every(db, OwnClass), statements.every(db, Attribute))


def classes_and_attributes(
    db: Connections, classes: Hierarchy, url: str, shipped: str, given: dict[str, str]
) -> tuple[list[str], dict[str, str]]:
    """`shipped` is the class of the object's address, and `given` what its page declares."""
    chosen = statements.get(db, Instance, url)
    line = classes.classes_of(shipped, chosen.of if chosen else None)
    return line, classes.values(line, given, statements.about(db, Value, url))


def instances(db: Connections) -> dict[int, str]:
    """The stored pages that were put in a class."""
    chosen = {one.url: one.of for one in statements.every(db, Instance)}
    return {page: chosen[url] for url, page in ids_by_url(db, chosen).items()}


def values(db: Connections, name: str) -> dict[int, str]:
    """What the person has set an attribute to, for each stored page."""
    said = {v.url: v.value for v in statements.every(db, Value) if v.name.casefold() == name}
    return {page: said[url] for url, page in ids_by_url(db, said).items()}


def shipped_counts(db: Connections) -> dict[str, int]:
    return dict(db.rows("select class, count(*) from pages group by class"))
