"""Adds up what speaks for each concept on a page, and for each field."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from sour.conceptualize.clues import Clues, evidence, weight
from sour.thesaurus.lexicon import Concept
from sour.thesaurus.network import Thesaurus

Closeness = Callable[[str], float]
"""The cosine between the page and a text."""

_LONE_CUE = 0.7
CUE_WORTH = 0.5
"""Of what the concept's own name would count for in the cue's place."""
MEANING_IN_FIELD = 2.5
CLOSE_ALONE = 0.3
"""The cosine that a field needs if none of its words is there. Nonsense comes close to it."""
_CUES_SHOWN = 4
_NAMES_IN_A_GLOSS = 12


@dataclass(eq=False)
class Support:
    concept: Concept
    named: dict[str, int] = field(default_factory=dict)
    """How often its names stand in each place."""
    cues: dict[str, float] = field(default_factory=dict)

    @property
    def worth(self) -> float:
        """One cue alone may be chance, and each further one says less than the last."""
        ranked = sorted(self.cues.values(), reverse=True)
        hints = sum(value / rank**0.5 for rank, value in enumerate(ranked, 1))
        return weight(self.named) + CUE_WORTH * hints * (
            1 if self.named or ranked[1:] else _LONE_CUE
        )

    @property
    def evidence(self) -> list[str]:
        best = sorted(self.cues, key=self.cues.__getitem__, reverse=True)[:_CUES_SHOWN]
        return evidence(self.named) + [f"the page has {', '.join(best)}"] * bool(best)


def supports(clues: Clues) -> dict[str, Support]:
    found: dict[str, Support] = {}

    def of(concept: Concept) -> Support:
        return found.get(concept.key) or found.setdefault(concept.key, Support(concept))

    for entry, counts in clues.counts.items():
        if entry.names:
            named = of(entry.names).named
            for place, count in counts.items():
                named[place] = named.get(place, 0) + count if place == "text" else count
        for concept in entry.hints_at:
            of(concept).cues[entry.text] = clues.weights[entry]
    return found


def gloss(concept: Concept) -> str:
    """What the model is given to know a concept by."""
    return ", ".join([*concept.labels.values(), *concept.cues][:_NAMES_IN_A_GLOSS])


def field_glosses(thesaurus: Thesaurus) -> dict[str, list[str]]:
    """For each field, the glosses of itself and of the terms right below it."""
    glosses: dict[str, list[str]] = defaultdict(list)
    for key, concept in thesaurus.concepts.items():
        field = thesaurus.field_of(key)
        if field and len(thesaurus.lineage(key)) <= 2 and concept.is_shipped | (key == field):
            glosses[field] += [gloss(concept)] * (not concept.ignored)
    return {field: texts for field, texts in glosses.items() if texts}


def field_scores(
    clues: Clues, meaning: dict[str, float]
) -> tuple[dict[str, float], dict[str, list[str]]]:
    """Each field's share of the page's telling words, raised by `meaning`; and those words."""
    sums: dict[str, float] = defaultdict(float)
    telling: dict[str, list[str]] = defaultdict(list)
    for entry, worth in sorted(clues.weights.items(), key=lambda item: -item[1]):
        for key in entry.fields:
            sums[key] += worth / len(entry.fields)
            telling[key].append(entry.text)
    total = sum(sums.values()) + 3
    scores = {key: value / total for key, value in sums.items()}
    for key, cosine in meaning.items():
        if key in sums or cosine >= CLOSE_ALONE:
            scores[key] = scores.get(key, 0) + MEANING_IN_FIELD * max(cosine - 0.1, 0)
    return scores, {key: found[:_CUES_SHOWN] for key, found in telling.items()}
