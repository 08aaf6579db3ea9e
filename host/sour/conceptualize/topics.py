"""Chooses a page's topics from the lexicon, and from its own words where that falls short."""

import math
from typing import NamedTuple

from sour.conceptualize.clues import Clues, evidence
from sour.conceptualize.phrases import own_phrases
from sour.conceptualize.support import Closeness, Support, gloss
from sour.thesaurus.network import Thesaurus
from sour_schema.results import FacetValue

MOST_TOPICS = 6
LEAST_WORTH = 1.9
"""A little more than two mentions in the text."""
LEAST_DEGREE = 0.35
OUTSIDE_THE_FIELD = 0.3
"""What is left of a concept whose field the page shows no sign of: a python in a zoo."""
WORTHS = {"topic": 1.0, "broad": 0.7, "field": 0.55, "setting": 0.6}
OWN_TERM_WORTH = 1.5
"""For a term that the person added, which is what they want pages filed under."""
PHRASE_WORTH = 1.0
PHRASE_SHARE = 0.8
"""A phrase outside the lexicon is kept only if it is this near the best, so that few are."""
MEANING_WEIGHT = 2.5
_USUAL_COSINE = 0.3


class _Offer(NamedTuple):
    worth: float
    name: str
    evidence: list[str]
    gloss: str
    favour: float = 1


def _from_lexicon(
    found: dict[str, Support], fields: dict[str, float], thesaurus: Thesaurus
) -> list[_Offer]:
    best_field, worths = max(fields.values(), default=0), {}
    for key, support in found.items():
        concept = support.concept
        if concept.facet in WORTHS and (worth := support.worth) >= LEAST_WORTH:
            if not concept.is_shipped:
                worth *= OWN_TERM_WORTH
            else:
                worth *= WORTHS["broad" if thesaurus.is_broad(key) else concept.facet]
                if (field := thesaurus.field_of(key)) and best_field:
                    fit = fields.get(field, 0) / best_field
                    worth *= OUTSIDE_THE_FIELD + (1 - OUTSIDE_THE_FIELD) * fit
            worths[support] = worth
    best = sorted(worths, key=worths.__getitem__, reverse=True)[:MOST_TOPICS]
    return [
        _Offer(
            worths[one],
            one.concept.name,
            one.evidence,
            gloss(one.concept),
            1 if one.concept.is_shipped else OWN_TERM_WORTH,
        )
        for one in best
    ]


def _from_title(clues: Clues, thesaurus: Thesaurus) -> list[_Offer]:
    """A title alone does not show which of its words matter, unless the lexicon knows none."""
    phrases = own_phrases(clues, 2) if clues.page.text else []
    if any(entry.names and "title" in counts for entry, counts in clues.counts.items()):
        phrases = [phrase for phrase in phrases if "text" in phrase.counts]
    return [
        _Offer(PHRASE_WORTH * phrase.worth, phrase.name, evidence(phrase.counts), phrase.name)
        for phrase in phrases
        if not thesaurus.find(phrase.name)
    ]


def _by_meaning(offer: _Offer, closeness: Closeness) -> _Offer:
    cosine = closeness(offer.gloss)
    return offer._replace(
        worth=offer.worth * max(0.2, 1 + MEANING_WEIGHT * (cosine - _USUAL_COSINE)),
        evidence=offer.evidence + ["close in meaning"] * (cosine >= _USUAL_COSINE),
    )


def topics(
    clues: Clues,
    found: dict[str, Support],
    fields: dict[str, float],
    thesaurus: Thesaurus,
    closeness: Closeness | None,
) -> list[FacetValue]:
    known = _from_lexicon(found, fields, thesaurus)
    own = _from_title(clues, thesaurus)
    if closeness:
        known, own = ([_by_meaning(one, closeness) for one in group] for group in (known, own))
    best = max((offer.worth for offer in known + own), default=0)
    # A page on one footballer is still well about football, so known terms are raised halfway.
    best_known = math.sqrt(best * max((offer.worth for offer in known), default=0))
    # A term that the person adds must not push out the phrase beside it.
    bar = PHRASE_SHARE * max((one.worth / one.favour for one in known + own), default=0)
    degrees = [(offer.worth / best, offer) for offer in own if offer.worth >= bar]
    degrees += [(offer.worth / best_known, offer) for offer in known]
    return [
        FacetValue(offer.name, round(degree, 2), offer.evidence)
        for degree, offer in sorted(degrees, key=lambda one: -one[0])[:MOST_TOPICS]
        if degree >= LEAST_DEGREE
    ]
