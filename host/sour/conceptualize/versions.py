"""Decides what a new reading of a page does to the texts kept of it."""

import re
from collections import Counter
from enum import Enum, auto

from sour.model.objects import Reading
from sour.model.text import Text, joined

MAX_VERSIONS = 20

_BOT_CHECK = re.compile(
    r"just a moment|checking (?:your browser|if the site)(?: .*)?|attention required|access denied"
    r"|verify(?:ing)? (?:that )?you(?: are|'re|’re) (?:a )?human|(?:are you|not) a (?:ro)?bot"
    r"|enable javascript and cookies|unusual traffic|complete the (?:captcha|security check)",
    re.IGNORECASE,
)
_WALL = re.compile(
    r"subscri(?:be|ption|ber)|(?:sign|log) ?in to|(?:continue|keep) reading|free articles?|paywall"
    r"|members? only|not found|no longer available|unavailable|went wrong|\berror\b|forbidden"
    r"|too many requests|bad gateway|captcha|maintenance",
    re.IGNORECASE,
)
_NOTICE_CHARS = 1500
"""An error page, a bot check or the teaser before a paywall says less than this."""


class Change(Enum):
    IGNORE = auto()
    """An error or a bot check: the visit counts, the text does not."""
    SET_ASIDE = auto()
    """Probably a paywall or a half-loaded page: findable, but the good text stays current."""
    REPLACE = auto()
    """The same visit's page has grown, or only its numbers have moved."""
    ADD = auto()


def _vocabulary(text: Text) -> set[str]:
    """Words without digits, so that a clock or a counter is no new text."""
    return {word for word in joined(text.main + text.other).split() if not _has_digit(word)}


_has_digit = re.compile(r"\d").search


def judge_change(current: Text | None, new: Reading, *, status: int, same_visit: bool) -> Change:
    said = joined(new.text.main)
    is_notice = len(said) < _NOTICE_CHARS
    if status >= 400 and (current or is_notice):
        return Change.IGNORE
    if is_notice and _BOT_CHECK.fullmatch(new.title.partition("|")[0].strip(" .…!?")):
        return Change.IGNORE
    if not current:
        return Change.ADD if current is None else Change.REPLACE
    if not new.text:
        return Change.IGNORE
    before = joined(current.main)
    notice = f"{new.title}\n{said[-_NOTICE_CHARS:]}"
    signs = {sign.lower() for sign in _WALL.findall(notice) + _BOT_CHECK.findall(notice)}
    has_new_sign = any(sign not in before.lower() for sign in signs)
    if (has_new_sign and len(said) < 0.8 * len(before)) or (
        is_notice and len(said) < 0.2 * len(before)
    ):
        return Change.SET_ASIDE
    if same_visit and _vocabulary(current) <= _vocabulary(new.text):
        return Change.REPLACE
    return Change.ADD


def least_needed(texts: dict[int, Text], keep: set[int]) -> int:
    """The version, not one of `keep`, with the fewest words of its own; the oldest of equals."""
    vocabularies = {version: _vocabulary(text) for version, text in texts.items()}
    holders = Counter(word for vocabulary in vocabularies.values() for word in vocabulary)
    return min(
        sorted(vocabularies.keys() - keep),
        key=lambda version: sum(holders[word] == 1 for word in vocabularies[version]),
    )
