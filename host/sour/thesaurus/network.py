"""The thesaurus: concepts as a fuzzy graph, and the closure of a term in it."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from sour.thesaurus.keys import term_key
from sour.thesaurus.lexicon import Lexicon, strength
from sour_schema.thesaurus import Arc, Term

LEAST_CLOSURE = 0.2
_FEW_BELOW = 5
Arcs = Mapping[str, Mapping[str, Arc]]


class Reach(NamedTuple):
    weight: float
    via: str | None
    """The next term on the best path back to where the search began."""


def _best_paths(arcs: Arcs, start: str) -> dict[str, Reach]:
    """Dijkstra's search, for the greatest product."""
    reached: dict[str, Reach] = {}
    queue: list[tuple[float, str, str]] = [(-1.0, start, "")]
    while queue:
        negative, key, via = heapq.heappop(queue)
        if key not in reached:
            reached[key] = Reach(-negative, via or None)
            for other, arc in arcs.get(key, {}).items():
                # Rounded, so that 0.8 × 0.75 meets a level of 0.6 whichever way floats err.
                weight = round(-negative * arc.weight, 9)
                if weight >= LEAST_CLOSURE and other not in reached:
                    heapq.heappush(queue, (-weight, other, key))
    return reached


class Thesaurus(Lexicon):
    """A broader arc leads one way, and a related arc both ways. Terms go by their keys."""

    def __init__(self, terms: Iterable[Term], arcs: Iterable[Arc]) -> None:
        super().__init__(terms)
        arcs = list(arcs)
        for arc in arcs:
            for name in (arc.source, arc.target):
                self.ensure(name, arc.repository)
        pairs: dict[frozenset[str], list[tuple[str, str, Arc]]] = defaultdict(list)
        for arc in sorted(arcs, key=lambda arc: strength(arc.repository)):
            source, target = (self.resolve(term_key(end)) for end in (arc.source, arc.target))
            if source != target and all(map(self._is_usable, (source, target))):
                # What a stronger repository says of a pair replaces all that others say of it.
                said = pairs[frozenset((source, target))]
                said[:] = [one for one in said if one[2].repository == arc.repository]
                said.append((source, target, arc))
        self.outward: dict[str, dict[str, Arc]] = {}
        self.inward: dict[str, dict[str, Arc]] = {}
        self._parents: dict[str, tuple[int, float, str]] = {}
        for said in pairs.values():
            for source, target, arc in sorted(
                said, key=lambda one: (one[2].broader, one[2].weight)
            ):
                if arc.weight:
                    self._join(source, target, arc)
        for key in sorted(self._parents):  # A file may say that terms are each above the other.
            if self._parents.get(self.lineage(key)[-1], ("",))[-1] == key:
                del self._parents[key]
        self.closure = lru_cache(4096)(lambda key: _best_paths(self.outward, key))
        """The terms that a term leads to, with the best product of weights along any path."""
        self.sources = lru_cache(256)(lambda key: _best_paths(self.inward, key))
        """The terms that lead to a term, likewise."""

    def _is_usable(self, key: str) -> bool:
        return key in self.concepts and not self.concepts[key].ignored

    def _join(self, source: str, target: str, arc: Arc) -> None:
        for one, other in [(source, target), (target, source)][: 1 if arc.broader else 2]:
            self.outward.setdefault(one, {})[other] = self.inward.setdefault(other, {})[one] = arc
        if arc.broader and self.concepts[source].facet != "field":
            offer = (strength(arc.repository)[0], arc.weight, target)
            self._parents[source] = max(offer, self._parents.get(source, offer))

    def contents(self) -> tuple[list[Term], list[Arc]]:
        """The terms and arcs in force, as one repository would have to say them."""
        terms = [
            Term(
                one.name, one.synonyms, one.cues, one.exact, one.facet, one.ignored, one.repository
            )
            for one in self.concepts.values()
        ]
        return terms, [
            replace(arc, source=self.concepts[source].name, target=self.concepts[target].name)
            for source, arcs in self.outward.items()
            for target, arc in arcs.items()
            if arc.broader or source < target or self.outward[target][source].broader
        ]

    def lineage(self, key: str) -> list[str]:
        """The term, then each strongest broader term in turn."""
        line = [key]
        while (parent := self._parents.get(line[-1])) and parent[-1] not in line:
            line.append(parent[-1])
        return line

    def below(self, key: str) -> set[str]:
        """The term, and each term that has it in its lineage."""
        found, queue = {key}, [key]
        for above in queue:
            for one in self.inward.get(above, ()):
                if one not in found and self._parents.get(one, ("",))[-1] == above:
                    found.add(one)
                    queue.append(one)
        return found

    def is_loose(self, key: str) -> bool:
        """It is a topic with nothing above it."""
        return self.concepts[key].facet == "topic" and key not in self._parents

    def is_broad(self, key: str) -> bool:
        return self.concepts[key].facet == "topic" and len(self.inward.get(key, ())) > _FEW_BELOW

    def field_of(self, key: str) -> str | None:
        root = self.concepts.get(self.lineage(key)[-1])
        return root.key if root and root.facet == "field" else None

    def path(self, source: str, target: str) -> list[tuple[str, float]]:
        """Each step of the best path after `source`, with its arc's weight."""
        reached, steps = self.sources(target), []
        while source in reached and (via := reached[source].via):
            steps.append((via, self.outward[source][via].weight))
            source = via
        return steps
