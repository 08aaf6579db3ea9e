"""Weighs the evidence that pages relate, and picks which to show."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sour.index.terms import Floats


class Signals(NamedTuple):
    """One entry for each candidate."""

    words: Floats
    meaning: Floats
    """NaN where either page has no embedding."""
    cites: Floats
    cited_by: Floats
    cocited: Floats
    coupled: Floats
    nearness: Floats
    trail: Floats


def scores(signals: Signals) -> Floats:
    meaning = np.where(np.isnan(signals.meaning), np.sqrt(signals.words), signals.meaning)
    return (
        signals.words
        + 0.5 * meaning
        + 0.2 * signals.cites
        + 0.2 * signals.cited_by
        + 0.1 * signals.cocited
        + 0.1 * signals.coupled
        + 0.1 * signals.nearness
        + 0.1 * signals.trail
    )


def is_relevant(signals: Signals) -> np.ndarray:
    tied = (signals.cites + signals.cited_by + signals.trail) > 0
    return (signals.words > 0.12) | (signals.meaning > 0.5) | (tied & (signals.words > 0.03))


def url_nearness(url: str, other: str) -> float:
    """0 across hosts, rising to 1 as two addresses share more of their start."""
    mine, theirs = url.split("/")[2:], other.split("/")[2:]
    if mine[:1] != theirs[:1]:
        return 0.0
    shared = next((at for at, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b), 1)
    return shared / max(len(mine) - 1, len(theirs) - 1, 1)


SAME_TEXT = 0.93
CROWDING = 0.05


def pick(
    worth: Floats, alike: Floats, sites: list[str], eligible: list[int], limit: int
) -> list[int]:
    """The best rows, without near-duplicates, and with each further page of a site worth less."""
    chosen: list[int] = []
    shown: Counter[str] = Counter()
    left = list(eligible)
    while left and len(chosen) < limit:
        best = max(left, key=lambda row: worth[row] - CROWDING * shown[sites[row]])
        chosen.append(best)
        shown[sites[best]] += 1
        left = [row for row in left if row != best and alike[best, row] < SAME_TEXT]
    return chosen
