"""Tells a page's main content from its other text."""

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from sour.extract.segments import Segment

_DISTINCTIVE = 40
"""Characters. A shorter run may repeat by chance, so it counts only where it is next expected."""


def _squeezed(text: str) -> str:
    return "".join(text.split())


def main_flags(tree: HTMLTree, found: list[Segment]) -> list[bool]:
    """For each segment, whether it is main content. A page with none is all main content."""
    chosen = extract_plain_text(
        tree,
        main_content=True,
        alt_texts=False,
        list_bullets=False,
        comments=False,
        post_meta=False,
    )
    lines = {_squeezed(line) for line in chosen.split("\n")}
    whole = _squeezed(chosen)
    flags, at = [], 0
    for segment in found:
        text = _squeezed(segment.block.text)
        reach = 0 if len(text) < _DISTINCTIVE and text not in lines else 2000
        start = whole.find(text, at, at + reach + len(text))
        if start >= 0:
            at = start + len(text)
        flags.append(start >= 0 or (len(text) >= _DISTINCTIVE and text in lines))
    return flags if any(flags) else [True] * len(found)
