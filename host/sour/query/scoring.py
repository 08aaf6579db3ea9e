"""Weighs the evidence for each candidate of a search. Functions from values to values."""

from dataclasses import dataclass

import numpy as np

from sour.index.terms import Floats

# A score is in standard deviations of how much the candidates are about the query.
CLOSENESS_WEIGHT = 8.0
ALL_WORDS_WEIGHT = 1.0
TITLE_WEIGHT = 1.0
HABIT_WEIGHT = 0.8
READ_WEIGHT = 5.0
"""A page that was only crawled comes first only if it has the very words, and no read one does."""

FEEDBACK_WEIGHT = 0.4
"""For being like the best few pages."""
_FEEDBACK_RANKS = 2
"""A page's say in the feedback falls by a factor of e over this many ranks."""
NEIGHBOUR_WEIGHT = 0.6
"""The share of a page's score that comes from the candidates most like it."""
_NEIGHBOURS = 20
_MEANING_IN_LIKENESS = 0.4
_ENOUGH_PAGES = 50
"""Fewer candidates than this say proportionally less about each other."""
_SPREAD_OF_THE_CREAM = 0.5
"""The best of many differ little, so one of their standard deviations means less."""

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
    is_read: Floats
    stems: Floats | None
    """Unit TF-IDF vectors. None if the candidates are not to be compared."""
    meanings: Floats | None
    """Unit embeddings, or zeros for a page that has none."""
    asked: Floats | None
    """The query's embedding."""
    is_cream: bool
    """The candidates are only the best of many pages that have every word."""


def habit(visits: Floats, seconds: Floats, days_since: Floats) -> Floats:
    """How often, how long and how lately pages were read, from 0 to 1."""
    often = np.minimum(np.log(np.maximum(visits, 1)) / np.log(_OFTEN), 1)
    long = np.minimum(np.log1p(seconds) / np.log1p(_LONG_SECONDS), 1)
    lately = _LATELY_DAYS / (_LATELY_DAYS + np.maximum(days_since, 0))
    return ((often + long + lately) / 3).astype(np.float32)


def _standard(values: Floats, least_spread: float) -> Floats:
    """Z-scores. The floor keeps a few near-equal pages from being driven apart."""
    return (values - values.mean()) / max(float(values.std()), least_spread)


def _direct(evidence: Evidence) -> Floats:
    """Words and meaning, in equal parts."""
    by_words = _standard(evidence.words / max(float(evidence.words.max()), 1e-9), 0.1)
    if evidence.meanings is None or evidence.asked is None or not evidence.meanings.any():
        return by_words
    embedded = evidence.meanings.any(axis=1)
    by_meaning = by_words.copy()  # For a page that has no embedding, its words stand in.
    by_meaning[embedded] = _standard((evidence.meanings @ evidence.asked)[embedded], 0.05)
    return _standard(by_words + by_meaning, 1)


def _likeness(rows: Floats) -> Floats:
    likeness = np.maximum(rows @ rows.T, 0)
    np.fill_diagonal(likeness, 0)
    return likeness


def _centred(meanings: Floats) -> Floats:
    """Without what all the candidates have in common."""
    centred = (meanings - meanings.mean(axis=0)) * meanings.any(axis=1, keepdims=True)
    return centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-6)


def _in_company(direct: Floats, stems: Floats, meanings: Floats | None) -> Floats:
    """Pages that answer one question resemble each other, so each lends the others its score."""
    likeness = _likeness(stems)
    say = np.exp(-np.argsort(np.argsort(-direct)) / _FEEDBACK_RANKS)
    say /= say.sum()
    score = _standard(direct + FEEDBACK_WEIGHT * _standard(likeness @ say / (1 - say), 0.01), 1)
    if meanings is not None:
        likeness += _MEANING_IN_LIKENESS * _likeness(_centred(meanings))
    least = np.sort(likeness, axis=1)[:, -min(_NEIGHBOURS, len(score)), None]
    weights = (likeness * (likeness >= least)) ** 2
    theirs = weights @ score / np.maximum(weights.sum(axis=1), 1e-9)
    return (1 - NEIGHBOUR_WEIGHT) * score + NEIGHBOUR_WEIGHT * theirs


def topical_scores(evidence: Evidence) -> Floats:
    direct = _direct(evidence)
    if evidence.stems is None or len(direct) < 2:
        return direct
    # Where words stand together or in a title, one page is wanted and not a subject.
    looked_up = np.maximum(evidence.closeness, evidence.in_title)
    trust = min(1, (len(direct) - 1) / _ENOUGH_PAGES) * (1 - looked_up)
    company = _in_company(direct, evidence.stems, evidence.meanings)
    return direct + trust * (company - direct)


def scores(evidence: Evidence) -> Floats:
    return (
        topical_scores(evidence) * (_SPREAD_OF_THE_CREAM if evidence.is_cream else 1)
        + CLOSENESS_WEIGHT * evidence.closeness
        + ALL_WORDS_WEIGHT * evidence.has_all
        + TITLE_WEIGHT * evidence.in_title
        + HABIT_WEIGHT * evidence.habit
        - READ_WEIGHT * (1 - evidence.is_read)
    )
