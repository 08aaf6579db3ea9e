"""What a page or a passage is about, once its site's boilerplate is set aside."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sour.index.entries import subject_stems
from sour.index.model import gist
from sour.index.terms import Packed, pack_stems, telling_stems
from sour.model.text import Block, Text

_MOST_CHARS = 40_000
"""A long page has shown its subject by then."""


@dataclass
class Subject:
    title: str
    blocks: list[Block]
    language: str
    stems: list[str]
    packed: Packed
    """In the order of `stems`."""
    opens_with_boilerplate: bool
    """So much so that the page's stored embedding says little of its subject."""


def _without_boilerplate(
    title: str, main: list[Block], neighbours: Sequence[tuple[str, Text]]
) -> tuple[str, list[Block]]:
    """Drop the blocks, and the end of the title, that most of a site's other pages repeat."""
    others = [(name, text) for name, text in neighbours if name != title or not _alike(main, text)]
    holders = Counter(line for _, text in others for line in {block.text for block in text.main})
    blocks = [block for block in main if 2 * holders[block.text] <= len(others)]
    for separator in (" | ", " - ", " – ", " — ", " · ", " :: "):
        start, found, ending = title.rpartition(separator)
        if found and 2 * sum(name.endswith(found + ending) for name, _ in others) > len(others):
            return start, [replace(b, text=start) if b.text == title else b for b in blocks]
    return title, blocks


def _alike(main: list[Block], other: Text) -> bool:
    return len(set(main) & set(other.main)) > 0.9 * len(set(main))


def subject_of(
    title: str, main: list[Block], language: str, neighbours: Sequence[tuple[str, Text]] = ()
) -> Subject:
    """`neighbours` are the titles and texts of other pages of the same site."""
    opening = gist(title, main)
    title, main = _without_boilerplate(title, main, neighbours)
    own = gist(title, main)
    dropped = sum(len(line) for line in opening.split("\n")[1:] if line[:80] not in own)
    blocks, room = [], _MOST_CHARS
    for block in main:
        if room <= 0:
            break
        blocks.append(block if len(block.text) <= room else Block(block.kind, block.text[:room]))
        room -= len(block.text)
    counts = telling_stems(subject_stems(title, blocks, language))
    return Subject(
        title, blocks, language, list(counts), pack_stems(counts), 4 * dropped > len(opening)
    )
