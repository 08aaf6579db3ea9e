"""The class hierarchy, which a person extends with classes and attributes of their own."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sour_schema.requests import Request
from sour_schema.statement import Statement

NAME_PATTERN = r"^[^\W\d][\w-]{0,59}$"
Identifier = Annotated[str, Meta(pattern=NAME_PATTERN)]
Kind = Literal["text", "number", "date"]
ValueText = Annotated[str, Meta(max_length=2_000)]


class OwnClass(Statement, tag="class"):
    KEY = ("name",)
    name: Identifier
    parent: Identifier = "URL"


class Attribute(Statement, tag="attribute"):
    """Objects of the class and of its subclasses have it."""

    KEY = ("owner", "name")
    owner: Identifier
    name: Identifier
    kind: Kind = "text"
    default: ValueText = ""


class Instance(Statement, tag="instance"):
    KEY = ("url",)
    url: str
    of: Identifier


class Value(Statement, tag="value"):
    KEY = ("url", "name")
    url: str
    name: Identifier
    value: ValueText


class ClassEntry(Struct):
    name: str
    parent: str | None
    own: bool
    pages: int
    """Its subclasses' pages are included."""
    attributes: list[Attribute]
    """The inherited ones too."""


class GetClasses(Request[list[ClassEntry]], tag="get_classes"):
    """The classes in use and the person's own, each before its subclasses."""


class DefineClass(Request[None], tag="define_class"):
    name: str
    parent: str = "URL"


class DefineAttribute(Request[None], tag="define_attribute"):
    owner: str
    name: str
    kind: Kind = "text"
    default: ValueText = ""


class RemoveDefinition(Request[None], tag="remove_definition"):
    """Removes a class's attribute or, if none is named, the class."""

    owner: str
    attribute: str | None = None


class Describe(Request[None], tag="describe"):
    """Puts an object in a class, and sets its attributes. An empty value takes one back."""

    url: str
    of: str | None = None
    values: dict[str, ValueText] = {}
