"""The person's own classes and attributes, and the objects that have them."""

import re
from collections import Counter

from sour.conceptualize.classes import ROOT, checked
from sour.model.errors import SourError
from sour.model.objects import CLASSES, identify
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import classes, statements
from sour_schema.classes import (
    NAME_PATTERN,
    Attribute,
    ClassEntry,
    DefineAttribute,
    DefineClass,
    Describe,
    GetClasses,
    Instance,
    OwnClass,
    RemoveDefinition,
    Value,
)


def _identifier(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        message = f"{name[:80]!r} cannot be a name. Use one word, as in Recipe or cook-time."
        raise SourError("bad_input", message)
    return name


@question
def get_classes(library: Library, request: GetClasses) -> list[ClassEntry]:
    tree, counts = classes.hierarchy(library.db), Counter[str]()
    for name, pages in classes.shipped_counts(library.db).items():
        counts.update(dict.fromkeys(tree.lineage(name), pages))
    for chosen in classes.instances(library.db).values():
        counts.update(tree.classes_of(ROOT, chosen)[:-1])
    owners = (tree.find(one.owner) for one in statements.every(library.db, Attribute))
    named = {ROOT, *counts, *(one.name for one in tree.own.values()), *filter(None, owners)}
    lines = {above: tree.lineage(above) for name in named for above in tree.lineage(name)}
    return [
        ClassEntry(
            name,
            next(iter(line[1:]), None),
            name not in CLASSES,
            counts[name],
            [*tree.attributes(line).values()],
        )
        for name, line in sorted(lines.items(), key=lambda item: item[1][::-1])
    ]


@change
def define_class(library: Library, request: DefineClass) -> None:
    tree, name = classes.hierarchy(library.db), _identifier(request.name)
    parent = tree.named(request.parent)
    if name.upper() in CLASSES:
        raise SourError("bad_input", f"{name.upper()} is one of SOUR's classes. Use another name.")
    if tree.find(name) in tree.lineage(parent):
        raise SourError("bad_input", f"{name} cannot be under itself. Choose another parent.")
    library.edit(lambda: statements.put(library.db, OwnClass(name, parent)))


@change
def define_attribute(library: Library, request: DefineAttribute) -> None:
    tree, name = classes.hierarchy(library.db), _identifier(request.name)
    owner = tree.named(request.owner)
    if (kind := tree.kind_of(name, but=owner)) not in (None, request.kind):
        raise SourError(
            "bad_input", f"{name} is a {kind} in another class. Use that kind here too."
        )
    default = request.default and checked(request.kind, request.default)
    library.edit(lambda: statements.put(library.db, Attribute(owner, name, request.kind, default)))


@change
def remove_definition(library: Library, request: RemoveDefinition) -> None:
    """Objects' values stay, and show again if the definition returns."""
    db, tree = library.db, classes.hierarchy(library.db)
    owner = tree.named(request.owner)
    if request.attribute is not None:
        if not (attribute := statements.get(db, Attribute, owner, request.attribute)):
            raise SourError(
                "not_found", f"You have given {owner} no attribute {request.attribute}."
            )
        library.edit(lambda: statements.remove(db, attribute))
    elif owner in CLASSES:
        raise SourError("bad_input", f"{owner} is one of SOUR's classes, and cannot be removed.")
    elif below := [one.name for one in tree.own.values() if tree.find(one.parent) == owner]:
        raise SourError("bad_input", f"{owner} has the subclass {below[0]}. Remove that first.")
    else:
        library.edit(lambda: statements.remove(db, OwnClass(owner)))


def describe_object(library: Library, url: str, of: str | None, values: dict[str, str]) -> None:
    """Inside a transaction. A shipped class takes the object out of the person's own."""
    db, tree, page = library.db, classes.hierarchy(library.db), library.find_page(url)
    shipped = identify(url, page.media_type if page else "").class_
    if of is not None:
        name = tree.named(of)
        needed = next(above for above in tree.lineage(name) if above in CLASSES)
        if needed not in tree.lineage(shipped):
            raise SourError("bad_input", f"{name} is for {needed} objects, and this is {shipped}.")
        statements.put(db, Instance(url, name), removed=name in CLASSES)
    line, _ = classes.classes_and_attributes(db, tree, url, shipped, {})
    attributes = tree.attributes(line)
    for name, value in values.items():
        if not (attribute := attributes.get(name.casefold())):
            has = ", ".join(one.name for one in attributes.values())
            raise SourError("bad_input", f"{line[0]} has no attribute {name[:80]}. It has {has}.")
        text = value.strip() and checked(attribute.kind, value)
        statements.put(db, Value(url, attribute.name, text), removed=not text)


@change
def describe(library: Library, request: Describe) -> None:
    url = library.known_object(request.url)
    library.edit(lambda: describe_object(library, url, request.of, request.values))
