"""What a person has said, as opposed to what they read: a tag, a session, a correction."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct

Name = Annotated[str, Meta(max_length=200, pattern=r"\S")]


class Statement(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """Each subclass is stored, exported, synchronised and forgotten by the same code.

    A field called `url` ties the statement to that object, and holds its canonical URL.
    """

    KEY: ClassVar[tuple[str, ...]]
    """The fields that say what it is about. A later statement with the same key replaces it."""

    def without(self, is_forgotten: Callable[[str], bool]) -> Self | None:
        """What is left of it when some URLs are forgotten."""
        url = getattr(self, "url", None)
        return None if url and is_forgotten(url) else self
