"""Quotes the sentence in which a link stands."""

import re

from sour.model.objects import Reference
from sour.model.text import Block, Text

_LONGEST = 320
_END = re.compile(
    r"[.!?…。！？।؟](?:(?<=[。！？।؟])\s*|"
    r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs|cf)\.)(?<!\b(?:Mrs|e\.g|i\.e)\.)"
    r"""["'”’)\]]*\s++(?![a-z]))"""
)


def _places(line: str, words: str) -> list[int]:
    """Where the words stand whole. In a script with no spaces, any place counts."""
    found, at = list[int](), line.find(words)
    while at >= 0 and len(found) < _LONGEST:
        found.append(at)
        at = line.find(words, at + len(words))

    def is_whole(start: int) -> bool:
        end = start + len(words)
        return not (line[start - 1 : start].isalnum() or line[end : end + 1].isalnum())

    return [*filter(is_whole, found)] or found


def clipped(line: str, at: int = 0) -> str:
    """No more than fits a quotation, from a little before `at`."""
    start = max(0, min(at - _LONGEST // 3, len(line) - _LONGEST))
    end = start + _LONGEST
    return "…" * (start > 0) + line[start:end].strip() + "…" * (end < len(line))


def _around(line: str, words: str) -> str:
    """If the words stand in several sentences of the paragraph, it quotes from first to last."""
    places = _places(line, words)
    first, last = places[0], places[-1] + len(words)
    before = [end.end() for end in _END.finditer(line, max(0, first - _LONGEST), first + 1)]
    start = max((end for end in before if end <= first), default=0)
    after = _END.search(line, last - 1, last + _LONGEST)
    return clipped(line[start : after.end() if after else None].strip(), first - start)


def _block_of(text: Text, link: Reference) -> list[Block]:
    if link.block is None:
        return []
    return text.main[link.block :][:1] if link.block >= 0 else text.other[~link.block :][:1]


def sentence(text: Text, link: Reference) -> str:
    """Empty for a link with no words, such as a picture."""
    if words := link.anchor:
        # Taking a secret out of the text may have moved its blocks.
        for blocks in (_block_of(text, link), text.main, text.other):
            for block in blocks:
                if words in block.text:
                    return _around(block.text, words)
    return ""
