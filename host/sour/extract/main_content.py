"""Tells a page's main content from its other text."""

from collections import Counter

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from sour.extract.segments import Segment

_DISTINCTIVE = 40
"""Characters. A shorter run may repeat by chance, so it counts only where it is next expected."""
_REACH = 2000
"""How much chosen text may lie unmatched before a run that is looked for."""
_PROSE = 150
"""A paragraph this long is surely meant to be read."""
_SENTENCE_ENDS = tuple('.!?:"”’)。！？।؟')


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _chosen(tree: HTMLTree, found: list[Segment]) -> list[bool]:
    """Which segments the library's extractor takes for main content."""
    chosen = extract_plain_text(
        tree,
        main_content=True,
        alt_texts=False,
        list_bullets=False,
        comments=False,
        post_meta=False,
    )
    squeezed = [_squeezed(line) for line in chosen.split("\n")]
    lines, whole = set(squeezed), "".join(squeezed)
    flags, at = [], 0
    for segment in found:
        kind, text = segment.block.kind, segment.block.text
        text = _squeezed(text) if kind == "code" else text.replace(" ", "")  # It is one line.
        reach = 0 if len(text) < _DISTINCTIVE and text not in lines else _REACH
        start = whole.find(text, at, at + reach + len(text))
        if start >= 0:
            at = start + len(text)
        flags.append(start >= 0 or (len(text) >= _DISTINCTIVE and text in lines))
    return flags


def _is_mostly_links(segment: Segment) -> bool:
    return 2 * sum(len(words) for _, words in segment.links) > len(segment.block.text)


def _with_lists(found: list[Segment], chosen: list[bool], *, of_links: bool) -> list[bool]:
    """The extractor takes any list of short items for a menu. One that follows content is none."""
    flags = list(chosen)
    for at in range(1, len(found)):
        if not flags[at - 1] or (found[at].is_aside and not found[at - 1].is_aside):
            continue
        if found[at].block.kind == "item" or (of_links and found[at].is_caption):
            flags[at] = flags[at] or of_links or not _is_mostly_links(found[at])
    return flags


def _trim_furniture(found: list[Segment], flags: list[bool]) -> None:
    """Of an article, drop repeated labels, and the captions and links before and after it."""
    main = [at for at, is_main in enumerate(flags) if is_main]
    prose = [at for at in main if len(found[at].block.text) >= _PROSE]
    size = sum(len(found[at].block.text) for at in main)
    if len(prose) < 3 or 3 * sum(len(found[at].block.text) for at in prose) < 2 * size:
        return
    repeats = Counter(found[at].block.text for at in main)
    followed = False
    for at in reversed(main):
        block = found[at].block
        is_label = block.kind == "paragraph" and not block.text.endswith(_SENTENCE_ENDS)
        if prose[0] <= at <= prose[-1]:
            flags[at] = not (
                is_label and repeats[block.text] > 2 and len(block.text) < _DISTINCTIVE
            )
        elif block.kind == "heading":
            flags[at] = followed
        else:
            flags[at] = block.kind == "code" or not (is_label or _is_mostly_links(found[at]))
        followed = flags[at] or (followed and at < prose[0])


def main_flags(tree: HTMLTree, found: list[Segment]) -> tuple[list[bool], list[bool]]:
    """For each segment: whether it is main text, and whether its links are the author's own.

    A page in which nothing stands out is all main content.
    """
    chosen = _chosen(tree, found)
    if not any(chosen):
        chosen = [True] * len(found)
    flags = _with_lists(found, chosen, of_links=False)
    _trim_furniture(found, flags)
    return flags, _with_lists(found, chosen, of_links=True)
