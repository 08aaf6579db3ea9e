"""Weighs the evidence for each candidate of a search. Functions from values to values."""

from dataclasses import dataclass

import numpy as np

from sour.index.terms import Floats

MEANING_WEIGHT = 1.0
FEEDBACK_PAGES = 5
FEEDBACK_WEIGHT = 0.5
NEIGHBOURS = 5
NEIGHBOUR_WEIGHT = 0.3
CLOSENESS_WEIGHT = 8.0
ALL_WORDS_WEIGHT = 1.0
TITLE_WEIGHT = 1.0
HABIT_WEIGHT = 0.5

_OFTEN = 10
_LONG_SECONDS = 600
_LATELY_DAYS = 30


@dataclass
class Evidence:
    """One row for each candidate page."""

    words: Floats
    """BM25."""
    has_all: Floats
    closeness: Floats
    """1 if the words stand together as typed, falling to 0 as they drift apart."""
    in_title: Floats
    habit: Floats
    stems: Floats
    """Unit TF-IDF vectors."""
    meanings: Floats | None
    """Unit embeddings, or zeros for a page that has none."""
    asked: Floats | None
    """The query's embedding."""


def habit(visits: Floats, seconds: Floats, days_since: Floats) -> Floats:
    """How often, how long and how lately pages were read, from 0 to 1."""
    often = np.minimum(np.log(np.maximum(visits, 1)) / np.log(_OFTEN), 1)
    long = np.minimum(np.log1p(seconds) / np.log1p(_LONG_SECONDS), 1)
    lately = _LATELY_DAYS / (_LATELY_DAYS + np.maximum(days_since, 0))
    return ((often + long + lately) / 3).astype(np.float32)


def _standard(values: Floats, least_spread: float) -> Floats:
    """Z-scores. The floor keeps a few near-equal pages from being driven apart."""
    return (values - values.mean()) / max(float(values.std()), least_spread)


def topical_scores(evidence: Evidence) -> Floats:
    """How much each page is about the query."""
    score = _standard(evidence.words / max(float(evidence.words.max()), 1e-9), 0.1)
    if evidence.meanings is not None and evidence.asked is not None:
        embedded = evidence.meanings.any(axis=1)
        if embedded.any():
            by_meaning = score.copy()  # For a page that has no embedding, its words stand in.
            by_meaning[embedded] = _standard(evidence.meanings[embedded] @ evidence.asked, 0.05)
            score = (score + MEANING_WEIGHT * by_meaning) / (1 + MEANING_WEIGHT)
    return score


def scores(evidence: Evidence) -> Floats:
    return (
        topical_scores(evidence)
        + CLOSENESS_WEIGHT * evidence.closeness
        + ALL_WORDS_WEIGHT * evidence.has_all
        + TITLE_WEIGHT * evidence.in_title
        + HABIT_WEIGHT * evidence.habit
    )
