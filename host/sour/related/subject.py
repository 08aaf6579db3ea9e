"""What a page or a passage is about, once its site's boilerplate is set aside."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sour.index.entries import subject_stems
from sour.index.model import gist
from sour.index.terms import Packed, pack_stems, telling_stems
from sour.model.text import Block, Text, joined

_MOST_CHARS = 40_000
"""A long page has shown its subject by then."""
_EDGE_CHARS = 1500
_NUMBER = re.compile(r"[0-9][0-9.,:]*(?<![.,:])")
_PHRASE_END = re.compile(r"[.!?]+(?: |\n|$)|[。！？\n]| [·|•] ")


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


def _keys(main: list[Block]) -> set[str]:
    """A page's blocks, and the phrases near its start and its end, without their numbers."""
    text = joined(main)
    edges = text if len(text) < 2 * _EDGE_CHARS else f"{text[:_EDGE_CHARS]}\n{text[-_EDGE_CHARS:]}"
    return {*(block.text for block in main), *_PHRASE_END.split(_NUMBER.sub("0", edges))} - {""}


def _without(block: Block, common: set[str]) -> Block | None:
    if block.text in common:
        return None
    if block.kind == "code" or len(block.text) > _EDGE_CHARS:
        return block
    phrases = _PHRASE_END.split(_NUMBER.sub("0", block.text))
    if common.isdisjoint(phrases):
        return block
    own = [phrase for phrase in phrases if phrase and phrase not in common]
    return replace(block, text=". ".join(own)) if own else None


def _without_boilerplate(
    title: str, main: list[Block], neighbours: Sequence[tuple[str, Text]]
) -> tuple[str, list[Block]]:
    """Drop the phrases, and the end of the title, that most of a site's other pages repeat."""
    others = [(name, text) for name, text in neighbours if name != title or not _alike(main, text)]
    holders = Counter(key for _, text in others for key in _keys(text.main))
    common = {key for key, count in holders.items() if 2 * count > len(others)}
    blocks = [kept for block in main if (kept := _without(block, common))] if common else main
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
