"""A page's text, as blocks."""

from typing import Literal

from msgspec import Struct, field

BlockKind = Literal["heading", "paragraph", "item", "code"]


class Block(Struct, array_like=True, frozen=True, gc=False):
    kind: BlockKind
    text: str
    level: int = 0
    """Of a heading, 1 to 6."""


class Metadata(Struct, omit_defaults=True):
    """What a page says of itself, in schema.org, OpenGraph and other such markup."""

    types: list[str] = []
    keywords: list[str] = []
    section: str = ""
    description: str = ""
    author: str = ""
    published: str = ""
    """An ISO date."""
    publisher: str = ""


class Text(Struct):
    main: list[Block] = []
    other: list[Block] = []
    """Visible text outside the main content. Navigation is in neither."""
    metadata: Metadata = field(default_factory=Metadata)

    def __bool__(self) -> bool:
        return bool(self.main or self.other)

    @property
    def headings(self) -> list[Block]:
        return [block for block in self.main if block.kind == "heading"]


def joined(blocks: list[Block]) -> str:
    return "\n".join([block.text for block in blocks])
