"""Reads what a link's markup says of its part in a book: next, previous, up, or an entry."""

import re

from resiliparse.parse.html import ElementNode, HTMLTree

from sour.extract.document import Target
from sour.model.dom import select
from sour.model.navigation import BITS, DIRECTIONS, NOFOLLOW

_REL_BITS = {"previous": BITS["rel", "prev"], "nofollow": NOFOLLOW}
_REL_BITS.update((way, BITS["rel", way]) for way in DIRECTIONS)
_KEY_BITS = {way[0]: BITS["accesskey", way] for way in DIRECTIONS}
_NAMES = (
    "(?P<next>next|weiter|nächstes?|suivante?|siguiente|successivo|próximo|volgende|далее|след"
    "|下一[页頁章节篇]|次へ|다음)"
    "|(?P<prev>prev(?:ious)?|zurück|vorheriges?|précédente?|anterior|precedente|vorige|назад|пред"
    "|上一[页頁章节篇]|前へ|이전)"
    "|(?P<up>up|nach oben|niveau supérieur|subir|наверх|上一级|上へ)"
)
_UNIT = r"(?: (?:page|chapter|section|topic|part|post|article|lesson|step|in series))?"
_ARROWS = r"[\s<>«»‹›←→↑⇐⇒◀▶\[\]|.]*"
_WORDS = re.compile(rf"{_ARROWS}(?:{_NAMES}){_UNIT}(?:{_ARROWS}$|\s*[:\n]\s)", re.IGNORECASE)
_CAPTION = re.compile(rf"(?<!\w)(?:{_NAMES}){_UNIT}\s*:\s*$", re.IGNORECASE)
_LONGEST_CAPTION = 30
_ITEMS = {"li", "dt", "dd", "td", "h2", "h3", "h4"}


def _rel_bits(element: ElementNode) -> int:
    return sum({_REL_BITS.get(rel, 0) for rel in element["rel"].lower().split()})


def _named(link: ElementNode) -> re.Match[str] | None:
    """By its own words, a caption before it, or what stands in for the words of an arrow."""
    words = link.text or ""
    if found := _WORDS.match(words):
        return found
    before = link.prev
    caption = before.value if before else None
    if caption and ":" in (end := caption[-_LONGEST_CAPTION:]) and (found := _CAPTION.search(end)):
        return found
    label = link.getattr("aria-label") or link.getattr("title")
    if not label and not words.strip() and (picture := link.first_element_child):
        label = picture.getattr("alt")
    return _WORDS.match(label) if label else None


def hints_of(link: ElementNode) -> int:
    hints = _rel_bits(link) if link.hasattr("rel") else 0
    if key := link.getattr("accesskey"):
        hints |= _KEY_BITS.get(key.lower(), 0)
    if found := _named(link):
        hints |= sum(BITS["words", way] for way in DIRECTIONS if found[way])
    return hints


def is_listed(link: ElementNode) -> bool:
    """Whether it is the first thing in an item, but for a number and a wrapper or two."""
    element = link
    for _ in range(3):
        before, parent = element.prev, element.parent_element
        if not parent or (before and any(map(str.isalpha, (before.text or "")[-40:]))):
            return False
        if parent.tag in _ITEMS:
            return True
        element = parent
    return False


def declared_links(tree: HTMLTree) -> list[Target]:
    """The neighbours that `link` elements name."""
    found = select(tree.head, "link[rel][href]") if tree.head else []
    return [
        Target("hyperlink", link["href"], hints=bits) for link in found if (bits := _rel_bits(link))
    ]
