"""Says in a reader's words why a page is related."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime

import numpy as np

from sour.index.terms import Packed, TermVectors
from sour.model.text import joined
from sour.model.wording import long_day
from sour.related.subject import Subject
from sour.related.ties import Ties
from sour.thesaurus.keys import term_key
from sour.words.languages import stem_all, stop_words
from sour.words.split import fold_loosely, is_unspaced, lower_ascii, words

_MOST_TOPICS = 2
_READ_CHARS = 8_000
_FORMS_SEEN = 8
_PLACES_SEEN = 50
_STEMS_TO_NAME = 6
_SPANS = ((-2, 1), (-1, 2), (0, 3), (-1, 1), (0, 2), (0, 1))
"""The runs of three, two and one words around a place."""
_Run = tuple[str, ...]


def shared_stems(vectors: TermVectors, subject: Subject, others: list[Packed]) -> list[list[str]]:
    """For each other page, the stems that do most to make it like the subject."""
    own, theirs = subject.packed.text, np.concatenate(others)
    owners = np.repeat(np.arange(len(others)), [len(other) for other in others])
    order = np.argsort(own)
    keys = own[order] >> 8
    places = np.searchsorted(keys, theirs >> 8)
    is_shared = np.append(keys.astype(np.int64), -1)[places] == theirs >> 8
    places, owners = order[places[is_shared]], owners[is_shared]
    parts = vectors.weights(own)[places] * vectors.weights(theirs[is_shared])
    best = places[np.lexsort((-parts, owners))].tolist()
    ends = np.cumsum(np.bincount(owners, minlength=len(others))).tolist()
    return [
        [subject.stems[at] for at in best[start:end][:_STEMS_TO_NAME]]
        for start, end in zip([0, *ends], ends, strict=False)
    ]


class Topics:
    """Names the stems of a subject by the words and phrases in which its page writes them."""

    def __init__(self, subject: Subject) -> None:
        self._text = f"{subject.title}\n{joined(subject.blocks)}"[:_READ_CHARS]
        self._folded = fold_loosely(self._text).replace("-", " ").replace("_", " ")
        self._words = words(self._text)
        self._stop = stop_words(subject.language)
        self._stems = stem_all(self._words, subject.language)
        self._names: dict[str, list[tuple[_Run, str]]] = {}

    def _written(self, run: _Run) -> str | None:
        """The run as the page has it, in lower case if it ever has it so."""
        if is_unspaced(run[0]):
            text = run[0] + "".join(word[1:] for word in run[1:])
            return text if text in self._text else None
        wanted = " ".join(run)
        forms: list[str] = []
        at = self._folded.find(wanted)
        while at >= 0 and len(forms) < _FORMS_SEEN:
            end = at + len(wanted)
            if not (self._text[at - 1 : at].isalnum() or self._text[end : end + 1].isalnum()):
                forms.append(self._text[at:end])
            at = self._folded.find(wanted, end)
        return next((form for form in forms if form.islower()), forms[0] if forms else None)

    def _places(self, stem: str) -> Iterator[int]:
        at = -1
        for _ in range(min(self._stems.count(stem), _PLACES_SEEN)):
            yield (at := self._stems.index(stem, at + 1))

    def _names_of(self, stem: str) -> list[tuple[_Run, str]]:
        """Phrases that the page repeats around the stem, longest first, then the word itself."""
        if stem not in self._names:
            places, said = list(self._places(stem)), self._words
            spans = _SPANS if len(places) > 1 else _SPANS[-1:]
            runs = Counter(
                [tuple(said[at + a : at + b]) for at in places for a, b in spans if at + a >= 0]
            )
            least = max(2, len(places) / 4)
            usable = [
                run
                for run, count in runs.items()
                if (count >= least or len(run) == 1)
                and self._stop.isdisjoint(run)
                and not any(map(str.isdigit, run))
            ]
            ordered = sorted(usable, key=lambda run: (-len(run), -runs[run]))[:6]
            self._names[stem] = [(run, name) for run in ordered if (name := self._written(run))]
        return self._names[stem]

    def shared(self, stems: list[str], other_text: Callable[[], str]) -> list[str]:
        """Names for the first of these stems. A phrase must stand in the other page too."""
        folded = None
        found: list[str] = []
        used: set[str] = set()
        for stem in stems:
            for run, name in self._names_of(stem):
                if len(run) > 1:
                    folded = folded or lower_ascii(other_text())
                    if lower_ascii(name) not in folded:
                        continue
                if used.isdisjoint(run) and len(name) > 1:
                    found.append(name)
                    used.update(run)
                break
            if len(found) == _MOST_TOPICS:
                break
        return found


def reasons(page_id: int, topics: list[str], concepts: list[str], ties: Ties) -> list[str]:
    found = [f"also about {' and '.join(topics)}"] if topics else []
    if page_id in ties.cited_by:
        found.append("links here")
    if page_id in ties.cites:
        found.append("linked from this page")
    if page_id in ties.read_together:
        day = datetime.fromisoformat(ties.read_together[page_id]).astimezone()
        found.append(f"read together on {long_day(day, datetime.now().astimezone())}")
    named = set(map(term_key, topics))
    if new := [name for name in concepts if term_key(name) not in named]:
        found.append(f"both on {new[0]}")
    if len(found) < 2 and page_id in ties.cocited:
        found.append("linked from the same page")
    return found or ["close in meaning"]
