"""Sets two versions of a text against each other."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from sour.model.text import Text

Run = tuple[Literal["same", "del", "ins"], str]

_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+ ?|\s"
)
_LEAST_ALIKE = 0.4
"""Below it a passage was rewritten, and marking single words would only confuse."""
_MOST_WORDS = 20_000


class Passage(NamedTuple):
    runs: list[Run]
    skipped: int = 0
    """Unchanged paragraphs that it stands for."""


def _stretches(
    old: Sequence[str], new: Sequence[str]
) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Alternately the same in both, and different."""
    for _, group in groupby(Levenshtein.opcodes(old, new), lambda step: step.tag == "equal"):
        steps = list(group)
        first, last = steps[0], steps[-1]
        yield old[first.src_start : last.src_end], new[first.dest_start : last.dest_end]


def _changed(old: Sequence[str], new: Sequence[str]) -> list[Passage]:
    before, after = (_WORD.findall("\n".join(texts)) for texts in (old, new))
    is_long = len(before) + len(after) > _MOST_WORDS
    if is_long or Levenshtein.normalized_similarity(before, after) < _LEAST_ALIKE:
        return [Passage([("del", text)]) for text in old] + [
            Passage([("ins", text)]) for text in new
        ]
    runs: list[Run] = []
    for gone, come in _stretches(before, after):
        went, came = "".join(gone), "".join(come)
        runs += [("same", went)] if went == came else [("del", went), ("ins", came)]
    return [Passage([run for run in runs if run[1]])]


def changes_between(older: Text, newer: Text) -> list[Passage]:
    """Each change, with a paragraph on either side of it. Empty if there is none."""
    old, new = ([block.text for block in text.main + text.other] for text in (older, newer))
    passages: list[Passage] = []
    for gone, come in _stretches(old, new) if old != new else ():
        if gone != come:
            passages += _changed(gone, come)
        elif len(gone) > 3:
            passages += [
                Passage([("same", gone[0])]),
                Passage([], len(gone) - 2),
                Passage([("same", gone[-1])]),
            ]
        else:
            passages += [Passage([("same", text)]) for text in gone]
    return passages
