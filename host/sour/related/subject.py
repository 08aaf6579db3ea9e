"""What a page or a passage is about, once its site's boilerplate is set aside."""

from collections import Counter
from dataclasses import dataclass

from sour.index.entries import subject_stems
from sour.index.terms import Packed, commonest, pack_stems
from sour.model.text import Block, Text

_MOST_CHARS = 60_000
"""A long page has shown its subject by then."""


@dataclass
class Subject:
    title: str
    blocks: list[Block]
    language: str
    stems: list[str]
    packed: Packed
    """In the order of `stems`."""


def without_boilerplate(
    title: str, main: list[Block], neighbours: list[tuple[str, Text]]
) -> tuple[str, list[Block]]:
    """Drop the blocks, and the end of the title, that half of a site's other pages repeat."""
    others = [(name, text) for name, text in neighbours if name != title or not _alike(main, text)]
    holders = Counter(line for _, text in others for line in {block.text for block in text.main})
    blocks = [block for block in main if 2 * holders[block.text] < max(len(others), 1)]
    for separator in (" | ", " - ", " – ", " — ", " · ", " :: "):
        start, found, ending = title.rpartition(separator)
        if found and 2 * sum(name.endswith(found + ending) for name, _ in others) >= max(
            len(others), 1
        ):
            return start, blocks
    return title, blocks


def _alike(main: list[Block], other: Text) -> bool:
    return len(set(main) & set(other.main)) > 0.9 * len(set(main))


def subject_of(title: str, main: list[Block], language: str) -> Subject:
    blocks, room = [], _MOST_CHARS
    for block in main:
        if room <= 0:
            break
        blocks.append(block if len(block.text) <= room else Block(block.kind, block.text[:room]))
        room -= len(block.text)
    counts = commonest(Counter(subject_stems(title, blocks, language)))
    return Subject(title, blocks, language, list(counts), pack_stems(counts))
