"""What a page tells robots, in its headers, its `meta` elements and its frameset."""

import re
from typing import NamedTuple

from resiliparse.parse.html import HTMLTree

from sour.model.dom import first_tags, select
from sour.robot.fetcher import AGENT

_NAMES = ("robots", AGENT.lower())
_MAY_HOLD_ONE = re.compile(rf"""=\s*["']?(?:refresh|{"|".join(_NAMES)})["'\s>]""", re.IGNORECASE)
_FRAMESET = re.compile("<frameset", re.IGNORECASE)
_HEAD_CHARS, _HEAD_TAGS = 500_000, 1_000
_REFRESH = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.I)
_WITH_VALUES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")


class Directives(NamedTuple):
    may_index: bool = True
    may_follow: bool = True
    moved_to: str | None = None
    """Where it sends a browser at once, as written."""


def _header_words(header: str) -> set[str]:
    """`otherbot: noindex, nofollow` speaks to another robot."""
    words, is_ours = set(), True
    for part in header.lower().split(","):
        name, colon, rest = (piece.strip() for piece in part.partition(":"))
        if colon and name not in _WITH_VALUES:
            is_ours, name = name in _NAMES, rest
        if is_ours:
            words.update(name.split())
    return words


def directives(header: str, markup: str | None) -> Directives:
    words, moved_to, start = _header_words(header), None, (markup or "")[:_HEAD_CHARS]
    if _MAY_HOLD_ONE.search(start) and (root := HTMLTree.parse(first_tags(start, _HEAD_TAGS)).head):
        for meta in select(root.parent_element or root, "meta[content]"):
            if (meta.getattr("name") or "").lower() in _NAMES:
                words.update(re.split(r"[\s,]+", meta["content"].lower()))
            elif meta.matches('[http-equiv="refresh" i]') and not meta.closest("noscript"):
                moved_to = (found := _REFRESH.match(meta["content"])) and found[1].strip()
    return Directives(
        words.isdisjoint(("noindex", "none")), words.isdisjoint(("nofollow", "none")), moved_to
    )


def frames(markup: str | None) -> list[str | None]:
    """The addresses in a frameset, as written. Such a page has no body to hold links."""
    start = (markup or "")[:_HEAD_CHARS]
    if _FRAMESET.search(start) and (root := HTMLTree.parse(first_tags(start, _HEAD_TAGS)).head):
        return [frame["src"] for frame in select(root.parent_element or root, "frame[src]")]
    return []
