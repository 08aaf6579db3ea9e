"""What every extractor returns."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sour.model.names import one_line
from sour.model.text import Block, Text

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u202d\u202e]")
"""With the two overrides of direction, which can make a title read as another."""


class Target(NamedTuple):
    """A reference as the page wrote it."""

    kind: Literal["hyperlink", "image", "embed"]
    href: str
    anchor: str | None = None
    """Its words, if it is a hyperlink in the main content."""
    block: int | None = None
    """Where those words stand: an index into the main text, or its complement into the other."""
    hints: int = 0
    setting: int | None = None
    """With `hints`, as `sour.model.navigation` has it. None unless it is a link in the body."""


@dataclass
class Document:
    title: str = ""
    language: str = ""
    """As the page declares it."""
    base: str = ""
    text: Text = field(default_factory=Text)
    targets: list[Target] = field(default_factory=list)
    cut_short: bool = False


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text).replace("\f", "\n")


def paragraphs(text: str) -> list[Block]:
    """Plain text as blocks, split at blank lines."""
    lines = (one_line(part) for part in re.split(r"\n\s*\n", without_controls(text)))
    return [Block("paragraph", line) for line in lines if line]
