"""What a page or a passage is about."""

from dataclasses import dataclass

from sour.index.boilerplate import Content
from sour.index.entries import subject_stems
from sour.index.terms import PageStems, pack_stems, telling_stems
from sour.model.text import Block
from sour.words.languages import stems
from sour.words.split import words

_MOST_CHARS = 40_000
"""A long page has shown its subject by then."""


@dataclass
class Subject:
    title: str
    blocks: list[Block]
    language: str
    stems: list[str]
    packed: PageStems
    """Those of the text are in the order of `stems`."""


def subject_of(content: Content, language: str) -> Subject:
    blocks, room = [], _MOST_CHARS
    for block in content.blocks:
        if room <= 0:
            break
        blocks.append(block if len(block.text) <= room else Block(block.kind, block.text[:room]))
        room -= len(block.text)
    counts = telling_stems(subject_stems(content.title, blocks, language))
    titled = telling_stems(stems(words(content.title), language))
    packed = PageStems(pack_stems(counts), pack_stems(titled))
    return Subject(content.title, blocks, language, list(counts), packed)
