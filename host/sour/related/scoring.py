"""Weighs the evidence that pages relate, and picks which to show."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from sour.index.terms import Floats
from sour.model.domains import site_of
from sour.store.pages import Page


class Signals(NamedTuple):
    """One entry for each candidate."""

    words: Floats
    """The TF-IDF cosine."""
    breadth: Floats
    meaning: Floats
    """NaN where either page has no embedding."""
    titles: Floats
    mentioned: Floats
    """How much the subject speaks of the candidate's title."""
    cites: Floats
    cited_by: Floats
    cocited: Floats
    coupled: Floats
    nearness: Floats
    trail: Floats


# Rounded from a listwise logistic fit to the "See also" lists of eight manuals. Those have no
# trails, so a trail counts as a link of middling strength does.
WEIGHTS = {
    "words": 1.0,
    "share of the best": 3.0,
    "meaning": 3.0,
    "titles": 1.0,
    "mentioned": 1.5,
    "cites": 1.3,
    "cited_by": 1.8,
    "cocited": 1.4,
    "coupled": 0.8,
    "nearness": 0.2,
    "trail": 1.0,
    "hub": -3.8,
}
_HUB_NEIGHBOURS = 5

_TELLING_STEMS = 10
_FEW_STEMS = 4
"""A selection this short may well have only one word that matters."""
LEAST_BREADTH = 0.08
"""With words alone."""
LEAST_WITH_MEANING = 0.17
_MEANING_IN_RELEVANCE = 0.27
_SHARE_WHEN_TIED = 0.5
"""Of those bars, for pages that a link or a trail also ties together."""
_TELLING_LINK = 0.5
"""A link between two pages that have few is reason enough."""

_SAME_TEXT = 0.99
_NEARLY_SAME_TEXT = 0.88
_UNREAD = 20
"""More than any evidence, so that what was only crawled comes after all that was read."""
CROWDING = 0.2
"""What a page loses for each page of its site above it."""


def breadth(subject: Floats, others: Floats, stems: int) -> Floats:
    """The part of each cosine that comes from the next few stems after the strongest.

    One shared name is no shared subject, and nor are the many small overlaps of two long pages.
    """
    own = np.flatnonzero(subject)
    parts = -np.sort(-others[:, own] * subject[own], axis=1)
    return parts[:, int(stems > _FEW_STEMS) : _TELLING_STEMS + 1].sum(axis=1)


def features(signals: Signals, alike: Floats) -> dict[str, Floats]:
    """`alike` holds the cosines between candidates. A page like many of them is an overview."""
    others = np.sort(alike * (1 - np.eye(len(alike))), axis=1)[:, -_HUB_NEIGHBOURS:]
    rooted = ("words", "mentioned", "cites", "cited_by", "cocited", "coupled")
    return {name: np.sqrt(getattr(signals, name)) for name in rooted} | {
        "share of the best": signals.words / signals.words.max(initial=LEAST_BREADTH),
        "meaning": np.where(np.isnan(signals.meaning), np.sqrt(signals.words), signals.meaning),
        "titles": signals.titles,
        "nearness": signals.nearness,
        "trail": signals.trail,
        "hub": np.sqrt(others.sum(axis=1) / _HUB_NEIGHBOURS),
    }


def scores(signals: Signals, alike: Floats) -> Floats:
    return np.sum([WEIGHTS[name] * value for name, value in features(signals, alike).items()], 0)


def is_relevant(signals: Signals) -> np.ndarray:
    """Whether each candidate is worth showing at all."""
    with_meaning = (signals.breadth + _MEANING_IN_RELEVANCE * signals.meaning) / LEAST_WITH_MEANING
    share = np.where(np.isnan(with_meaning), signals.breadth / LEAST_BREADTH, with_meaning)
    link = np.maximum(signals.cites, signals.cited_by)
    tied = link + signals.trail > 0
    return (share >= np.where(tied, _SHARE_WHEN_TIED, 1)) | (link >= _TELLING_LINK)


def url_nearness(url: str, other: str) -> float:
    """0 across hosts, rising to 1 as two addresses share more of their start."""
    mine, theirs = url.split("/")[2:], other.split("/")[2:]
    if mine[:1] != theirs[:1]:
        return 0.0
    shared = next((at for at, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b), 1)
    return shared / max(len(mine) - 1, len(theirs) - 1, 1)


def is_copy(cosine: float, one: Page, other: Page) -> bool:
    """A mirror or a print view. A site's pages from one template differ in their titles."""
    if cosine < _NEARLY_SAME_TEXT:
        return False
    shorter, longer = sorted((one.title.casefold(), other.title.casefold()), key=len)
    is_renamed = re.search(rf"(?<!\w){re.escape(shorter)}(?!\w)", longer) is None
    return cosine >= _SAME_TEXT or one.host != other.host or not is_renamed


def pick(
    worth: Floats, alike: Floats, pages: list[Page], eligible: list[int], limit: int
) -> dict[int, float]:
    """The best rows in order, with their scores: no near-duplicates, and not all of one site."""
    chosen: dict[int, float] = {}
    shown: Counter[str] = Counter()
    left, sites = list(eligible), [site_of(page.host) for page in pages]
    worth = worth - _UNREAD * np.array([not page.visit_count for page in pages])
    while left and len(chosen) < limit:
        score, best = max((float(worth[row]) - CROWDING * shown[sites[row]], row) for row in left)
        chosen[best] = score
        shown[sites[best]] += 1
        left = [r for r in left if r != best and not is_copy(alike[best, r], pages[best], pages[r])]
    return chosen
