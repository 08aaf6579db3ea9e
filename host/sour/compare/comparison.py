"""Compares two objects coarsely, by class and attributes, and finely, by their facets' closures."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus
from sour_schema.concepts import Comparison, FacetComparison
from sour_schema.results import FacetValue

CUT = 0.5
WEIGHTS = {"topic": 0.5, "field": 0.2, "genre": 0.1, "purpose": 0.05, "site": 0.1, "setting": 0.05}
_TERMS_NAMED = 3
Levels = dict[str, float]


@dataclass
class Description:
    classes: list[str]
    """From its own up to URL."""
    attributes: dict[str, str]
    closures: dict[str, Levels]
    """For each facet, the level at which it is about each term, by the term's key."""
    names: dict[str, str]

    @cached_property
    def traits(self) -> frozenset[tuple[str, str]]:
        """Its classes and the terms that reach the cut; or nothing, if only its site is known."""
        terms = {
            (facet, key)
            for facet, levels in self.closures.items()
            for key, level in levels.items()
            if level >= CUT
        }
        if all(facet == "site" for facet, _ in terms):
            return frozenset()
        return frozenset({*terms, *(("class", name) for name in self.classes)})


def describe(
    facets: Mapping[str, list[FacetValue]],
    thesaurus: Thesaurus,
    classes: list[str],
    attributes: dict[str, str],
) -> Description:
    closures: dict[str, Levels] = {}
    names: dict[str, str] = {}
    for facet, values in facets.items():
        for value in values:
            start, levels = thesaurus.resolve(term_key(value.term)), closures.setdefault(facet, {})
            for key, reach in thesaurus.closure(start).items():
                levels[key] = max(round(value.degree * reach.weight, 9), levels.get(key, 0))
                names[key] = (
                    concept.name if (concept := thesaurus.concepts.get(key)) else value.term
                )
    return Description(classes, attributes, closures, names)


def generalises(one: Description, other: Description) -> bool:
    return bool(one.traits) and one.traits <= other.traits


def equivalent(one: Description, other: Description) -> bool:
    return bool(one.traits) and one.traits == other.traits


def _jaccard(one: Levels, other: Levels) -> float:
    lesser = math.fsum(min(one[key], other[key]) for key in one.keys() & other.keys())
    return lesser and lesser / (sum(one.values()) + sum(other.values()) - lesser)


def similarity(one: Description, other: Description) -> float:
    """Over the facets that either has. The topic always counts: a site alone is little to share."""
    facets = [f for f in WEIGHTS if f == "topic" or f in one.closures or f in other.closures]
    total = sum(
        WEIGHTS[facet] * _jaccard(one.closures.get(facet, {}), other.closures.get(facet, {}))
        for facet in facets
    )
    has_no_topic = "topic" not in one.closures and "topic" not in other.closures
    if has_no_topic and one.traits and other.traits:
        facets.remove("topic")
    return round(total / sum(WEIGHTS[facet] for facet in facets), 4)


def _facet(one: Levels, other: Levels, names: dict[str, str]) -> FacetComparison:
    def named(levels: Levels) -> Levels:
        ranked = sorted(levels, key=lambda key: (-levels[key], key))
        return {names[key]: round(levels[key], 2) for key in ranked}

    return FacetComparison(
        round(_jaccard(one, other), 4),
        named({key: min(one[key], other[key]) for key in one.keys() & other.keys()}),
        named({key: one[key] for key in one.keys() - other.keys()}),
        named({key: other[key] for key in other.keys() - one.keys()}),
    )


def _sentences(found: Comparison) -> list[str]:
    def some(levels: Levels) -> str:
        return ", ".join([*levels][:_TERMS_NAMED])

    lines = [f"Both are of the class {found.common_class}."]
    lines += [f"Both have the {name} {value}." for name, value in found.shared_attributes.items()]
    for name, facet in found.facets.items():
        parts = [
            f"{who} {some(levels)}"
            for who, levels in (
                ("both have", facet.shared),
                ("only the first has", facet.only_first),
                ("only the second has", facet.only_second),
            )
            if levels
        ]
        lines.append(f"{name.capitalize()}: {'; '.join(parts)}.")
    if found.equivalent:
        lines.append("They are equivalent: the same classes and terms describe both.")
    elif found.generalises or found.specialises:
        general, special = ("first", "second") if found.generalises else ("second", "first")
        lines.append(
            f"The {general} is more general: all that describes it describes the {special}."
        )
    return lines


def compare(one: Description, other: Description) -> Comparison:
    names = other.names | one.names
    found = Comparison(
        similarity=similarity(one, other),
        equivalent=equivalent(one, other),
        generalises=generalises(one, other),
        specialises=generalises(other, one),
        common_class=next(name for name in one.classes if name in other.classes),
        shared_attributes={k: v for k, v in one.attributes.items() if other.attributes.get(k) == v},
        facets={
            facet: _facet(one.closures.get(facet, {}), other.closures.get(facet, {}), names)
            for facet in WEIGHTS
            if facet in one.closures or facet in other.closures
        },
        explanation=[],
    )
    found.explanation = _sentences(found)
    return found
