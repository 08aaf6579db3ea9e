"""The class hierarchy and its inherited attributes: sections 2.1 and 3.2 of the paper."""

import math
from datetime import date

from sour.model.errors import SourError
from sour.model.names import one_line
from sour.model.objects import CLASSES, SCHEMES
from sour.model.text import Metadata
from sour_schema.classes import Attribute, Kind, OwnClass, Value

ROOT = "URL"
_SHIPPED = [
    Attribute(ROOT, "language"),
    Attribute(ROOT, "author"),
    Attribute(ROOT, "publisher"),
    Attribute(ROOT, "published", "date"),
    *(Attribute(ROOT, name) for name in ("vocabularies", *Metadata().names)),
]


def declared(said: Metadata, language: str) -> dict[str, str]:
    """The shipped attributes, as far as the page gives them."""
    lists = map("; ".join, (said.vocabularies, *said.names.values()))
    values = (language, said.author, said.publisher, said.published, *lists)
    return {one.name: value for one, value in zip(_SHIPPED, values, strict=True) if value}


def checked(kind: Kind, value: str) -> str:
    """The value as it is stored, so that equal ones are equal as text."""
    value = one_line(value)
    try:
        if kind == "number" and "_" not in value and math.isfinite(number := float(value)):
            return str(int(number) if number.is_integer() else number)
        if kind != "number":
            return date.fromisoformat(value).isoformat() if kind == "date" else value
    except ValueError:
        pass
    example = "4 or 2.5" if kind == "number" else "2026-05-03"
    raise SourError("bad_input", f"{value[:80]!r} is not a {kind}. Write one like {example}.")


def _shipped_parent(name: str) -> str | None:
    scheme = next((s.upper() for s in SCHEMES if name.startswith(s.upper())), None)
    return scheme and (ROOT if name == scheme else scheme)


class Hierarchy:
    def __init__(self, classes: list[OwnClass], attributes: list[Attribute]) -> None:
        self.own = {one.name.casefold(): one for one in classes if one.name.upper() not in CLASSES}
        self._attributes = _SHIPPED + attributes

    def find(self, name: str) -> str | None:
        """The class's name as it is properly written."""
        if own := self.own.get(name.casefold()):
            return own.name
        return name.upper() if name.upper() in CLASSES else None

    def named(self, name: str) -> str:
        if found := self.find(name):
            return found
        raise SourError("not_found", f"There is no class {name[:80]}. `sour classes` lists them.")

    def lineage(self, name: str) -> list[str]:
        """The class and those above it. Another machine's edit may have cut or looped the line."""
        line = [name]
        while line[-1] != ROOT:
            own = self.own.get(line[-1].casefold())
            parent = self.find(own.parent) if own else _shipped_parent(line[-1])
            line.append(parent if parent and parent not in line else ROOT)
        return line

    def classes_of(self, shipped: str, chosen: str | None) -> list[str]:
        """An object's classes, the narrowest first: any that was chosen, then its address's."""
        own = self.lineage(name) if (name := chosen and self.find(chosen)) else []
        return [one for one in own if one not in CLASSES] + self.lineage(shipped)

    def attributes(self, classes: list[str]) -> dict[str, Attribute]:
        """By their names in lower case. A narrower class's own replaces an inherited one."""
        return {
            attribute.name.casefold(): attribute
            for name in reversed(classes)
            for attribute in self._attributes
            if attribute.owner.casefold() == name.casefold()
        }

    def kind_of(self, name: str, but: str = "") -> Kind | None:
        """An attribute's name has one kind in every class, so that a filter can compare it."""
        named = [one for one in self._attributes if one.name.casefold() == name.casefold()]
        return next((a.kind for a in named if a in _SHIPPED or self.find(a.owner) != but), None)

    def values(self, classes: list[str], given: dict[str, str], own: list[Value]) -> dict[str, str]:
        """The person's value wins over the page's, and that over the class's default."""
        said = given | {value.name.casefold(): value.value for value in own}
        found = {a.name: said.get(key, a.default) for key, a in self.attributes(classes).items()}
        return {name: value for name, value in found.items() if value}
