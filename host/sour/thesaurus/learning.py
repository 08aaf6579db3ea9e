"""Learns terms and arcs from the subjects that a person's pages share."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus
from sour_schema.thesaurus import LEARNED, Arc, Term

LEAST_PAGES = 3
_TERMS_BY_ROOT = 4
"""Times the square root of the pages: 180 terms from 2,000 pages, and 1,260 from 100,000."""
_CONTAINED = 0.6
"""A term is broader if it stands on this share of the other's pages, and on more besides."""
_TO_BROADER = 0.8
_TOGETHER = 5
_OVERLAP = 0.3
_STRONGEST_RELATION = 0.45
"""Below the usual level of a query, so that a mere habit of reading is found only on request."""


def _pairs(rows: NDArray[np.int32]) -> list[tuple[int, int, int]]:
    """Each two terms that share enough pages, in both orders, with how many."""
    size, columns = int(rows.max(initial=0)) + 1, rows.T.astype(np.int64)
    codes = [
        (one * size + other)[(one > 0) & (other > 0)]
        for at, one in enumerate(columns)
        for other in np.delete(columns, at, axis=0)
    ]
    found, counts = np.unique(np.concatenate(codes), return_counts=True)
    found, counts = found[counts >= LEAST_PAGES - 1], counts[counts >= LEAST_PAGES - 1]
    return list(
        zip((found // size).tolist(), (found % size).tolist(), counts.tolist(), strict=True)
    )


def learn(
    rows: NDArray[np.int32], name: Callable[[int], str], known: Thesaurus
) -> tuple[list[Term], list[Arc]]:
    """`rows` has each page's topics and field as numbers, each once, and zeros for the rest."""
    pages = np.bincount(rows.ravel(), minlength=1)
    pages[0] = 0
    common = np.flatnonzero(pages >= LEAST_PAGES).tolist()
    common.sort(key=lambda term: (-pages[term], name(term)))
    new = [term for term in common if not known.find(name(term))]
    new = new[: math.ceil(_TERMS_BY_ROOT * math.sqrt(len(rows)))]
    keys = {term: concept.key for term in common if (concept := known.find(name(term)))}
    unplaced = {*new, *(term for term, key in keys.items() if known.is_loose(key))}
    keys |= {term: term_key(name(term)) for term in new}
    broader: dict[int, tuple[int, str, float]] = {}
    related = []
    for term, other, shared in _pairs(np.where(np.isin(rows, [*keys]), rows, 0)):
        share, overlap = shared / pages[term], shared / (pages[term] + pages[other] - shared)
        is_wider = pages[other] > pages[term] or other not in unplaced
        is_cue = (concept := known.concepts.get(keys[other])) and keys[term] in concept.cue_keys
        if term in unplaced and is_cue:  # As Postfix is a cue of mail server.
            broader[term] = (0, name(other), 1.0)
        elif term in unplaced and share >= _CONTAINED and is_wider:
            is_field = known.field_of(keys[other]) == keys[other]
            offer = (int(pages[other]) + is_field * len(rows), name(other), float(share))
            broader[term] = min(offer, broader.get(term, offer))
        elif shared >= _TOGETHER and overlap >= _OVERLAP and name(term) < name(other):
            one, two = keys[term], keys[other]
            if one not in known.closure(two) and two not in known.closure(one):
                weight = round(min(float(overlap), _STRONGEST_RELATION), 2)
                related.append(Arc(name(term), name(other), weight, False, LEARNED))
    arcs = [
        Arc(name(term), target, round(_TO_BROADER * share, 2), True, LEARNED)
        for term, (_, target, share) in broader.items()
    ]
    return [Term(name(term), repository=LEARNED) for term in new], related + arcs
