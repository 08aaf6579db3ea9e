"""Sets aside what a page shares with most of its site."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sour.index.model import gist
from sour.model.text import Block, joined
from sour.store import pages
from sour.store.connections import Connections

_NEIGHBOURS = 6
"""Pages of the same host that are read to recognise its boilerplate."""
_EDGE_CHARS = 1500
_PHRASE_ENDS = (". ", ".\n", "! ", "!\n", "? ", "?\n", " | ", " · ", " • ", "。", "！", "？")
_SEPARATORS = (" | ", " - ", " – ", " — ", " · ", " :: ")


class Content(NamedTuple):
    title: str
    blocks: list[Block]


class Own(NamedTuple):
    content: Content
    """Without the boilerplate."""
    opening: str
    """How the page begins, with the boilerplate."""
    gist: str
    """What the model should read: the opening, unless much of that is boilerplate."""


def _phrases(text: str) -> list[str]:
    """Without their digits, since a price or a date changes from page to page."""
    text = text.encode().translate(None, b"0123456789").decode() + "\n"
    for end in _PHRASE_ENDS:
        text = text.replace(end, "\n")
    return text.split("\n")


def _keys(main: list[Block]) -> set[str]:
    """A page's blocks, and the phrases near its start and its end."""
    lines = [block.text for block in main]
    text = "\n".join(lines)
    edges = text if len(text) < 2 * _EDGE_CHARS else f"{text[:_EDGE_CHARS]}\n{text[-_EDGE_CHARS:]}"
    return {*lines, *_phrases(edges)} - {""}


def _without(block: Block, common: set[str]) -> Block | None:
    if block.text in common:
        return None
    if block.kind == "code" or len(block.text) > _EDGE_CHARS:
        return block
    phrases = _phrases(block.text)
    if common.isdisjoint(phrases):
        return block
    own = [phrase for phrase in phrases if phrase and phrase not in common]
    return replace(block, text=". ".join(own)) if own else None


def _is_copy(page: Content, other: Content) -> bool:
    if page.title != other.title:
        return False
    return len(set(page.blocks) & set(other.blocks)) > 0.9 * len(set(page.blocks))


def without_boilerplate(page: Content, neighbours: Sequence[Content]) -> Content:
    """Drop the phrases, and the end of the title, that most of a site's other pages repeat."""
    (title, blocks), others = page, [other for other in neighbours if not _is_copy(page, other)]
    if not others:
        return page
    mine = {*(block.text for block in blocks), *_phrases(joined(blocks))}
    holders = Counter(key for other in others for key in mine & _keys(other.blocks))
    if common := {key for key, count in holders.items() if 2 * count > len(others)}:
        blocks = [kept for block in blocks if (kept := _without(block, common))]
    for separator in _SEPARATORS:
        start, found, ending = title.rpartition(separator)
        if found and 2 * sum(o.title.endswith(found + ending) for o in others) > len(others):
            return Content(
                start, [replace(b, text=start) if b.text == title else b for b in blocks]
            )
    return Content(title, blocks)


def own_part(db: Connections, page: pages.Page) -> Own:
    whole, *neighbours = (
        Content(one.title, pages.text_of(db, one).main)
        for one in (page, *pages.host_neighbours(db, page, _NEIGHBOURS))
    )
    content = without_boilerplate(whole, neighbours)
    opening, own = gist(*whole), gist(*content)
    dropped = sum(len(line) for line in opening.split("\n")[1:] if line[:80] not in own)
    return Own(content, opening, own if 4 * dropped > len(opening) else opening)
