"""Finds each page's value of an attribute, and tests it as `attr:rating>=4` asks."""

import operator
import re
from collections.abc import Callable
from typing import Any

from sour.conceptualize.classes import Hierarchy, checked
from sour.index.concepts import Concepts
from sour.model.errors import SourError
from sour.store import classes
from sour.store.connections import Connections
from sour.words.split import fold
from sour_schema.classes import Kind

_TEST = re.compile(r'([\w-]+)(?:\s*([<>]=?|=)\s*["“„]?(.+?)["”“]?)?', re.DOTALL)
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_DATE_START = re.compile(r"\d{4}(?:-0[1-9]|-1[0-2])?")


def attribute_values(
    db: Connections, concepts: Concepts, tree: Hierarchy, name: str
) -> dict[int, str]:
    """For each page whose classes have the attribute, and that has a value or a default."""
    key, chosen = name.casefold(), classes.instances(db)
    said = concepts.table.attribute(key) | classes.values(db, key)
    found = {}
    for shipped, pages in concepts.by_class().items():
        plain = tree.attributes(tree.classes_of(shipped, None)).get(key)
        for page in pages if plain else filter(chosen.__contains__, pages):
            own = page in chosen and tree.attributes(tree.classes_of(shipped, chosen[page])).get(
                key
            )
            if (attribute := own or plain) and (value := said.get(page, attribute.default)):
                found[page] = value
    return found


def _test(kind: Kind, sign: str, wanted: str) -> Callable[[str], bool]:
    if kind == "number":
        number = float(checked(kind, wanted))
        return lambda value: _is_number(value) and _SIGNS[sign](float(value), number)
    if kind == "date":  # A year or a month stands for all of its days.
        start = wanted if _DATE_START.fullmatch(wanted) else checked(kind, wanted)
        return lambda value: _SIGNS[sign](value[: len(start)], start)
    if sign != "=":
        raise SourError("bad_input", "A text is neither more nor less. Use =.")
    whole_words = re.compile(rf"(?<!\w){re.escape(fold(wanted))}(?!\w)")
    return lambda value: bool(whole_words.search(fold(value)))


def _is_number(value: str) -> bool:
    """A value may be older than its attribute's kind."""
    return bool(re.fullmatch(r"-?\d+(?:\.\d+)?(?:e[+-]?\d+)?", value))


def with_attribute(db: Connections, concepts: Concepts, test: str) -> list[int]:
    tree, match = classes.hierarchy(db), _TEST.fullmatch(test)
    kind = match and tree.kind_of(match[1])
    if not match or not kind:
        raise SourError(
            "bad_input", "Give an attribute that `sour classes` lists, as in author=Ada."
        )
    values = attribute_values(db, concepts, tree, match[1])
    if not match[2]:
        return list(values)
    passing = set(filter(_test(kind, match[2], match[3]), set(values.values())))
    return [page for page, value in values.items() if value in passing]
