"""A page's text, as blocks."""

from typing import Literal

from msgspec import Struct, field

BlockKind = Literal["heading", "paragraph", "item", "code"]
MOST_NAMES = 50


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
    vocabularies: list[str] = []
    """Which of FOAF, DOAP and SIOC its own data uses. The three lists of names are from that."""
    people: list[str] = []
    projects: list[str] = []
    posts: list[str] = []
    rdf_links: list[str] = []
    """The RDF documents that it advertises, as it wrote their addresses."""

    @property
    def names(self) -> dict[str, list[str]]:
        return {"people": self.people, "projects": self.projects, "posts": self.posts}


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
