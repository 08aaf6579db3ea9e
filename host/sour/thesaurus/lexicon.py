"""Lays repositories over each other, so that each spelling leads to one concept."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from sour.thesaurus.keys import term_key
from sour_schema.thesaurus import LEARNED, PERSONAL, STARTER, Facet, Term


@dataclass
class Concept:
    key: str
    name: str
    repository: str
    """The weakest that has it: where it first came from."""
    facet: Facet = "topic"
    ignored: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    """Its name and synonyms, by their keys."""
    cues: list[str] = field(default_factory=list)
    exact: list[str] = field(default_factory=list)

    @property
    def synonyms(self) -> list[str]:
        return [label for key, label in self.labels.items() if key != self.key]

    @cached_property
    def cue_keys(self) -> set[str]:
        return set(map(term_key, self.cues))

    @property
    def is_shipped(self) -> bool:
        return self.repository == STARTER


def strength(repository: str) -> tuple[int, str]:
    """Sorts the weakest first. A person's edits win, then what they imported."""
    return {LEARNED: 0, STARTER: 1, PERSONAL: 3}.get(repository, 2), repository


class Lexicon:
    """A personal term that lists another as its synonym takes it over, with its synonyms and arcs.

    That one rule merges and renames. A term that is named for another's synonym splits it off.
    """

    def __init__(self, terms: Iterable[Term]) -> None:
        self.concepts: dict[str, Concept] = {}
        self._owners: dict[str, Concept] = {}
        self.english: set[str] = set()
        """The keys of the starter's plain words."""
        for term in sorted(terms, key=lambda term: strength(term.repository)):
            if key := term_key(term.name):
                self._add(key, term)

    def _label(self, concept: Concept, key: str, label: str) -> None:
        if (owner := self._owners.get(key)) and owner is not concept:
            del owner.labels[key]
        concept.labels[key], self._owners[key] = label, concept

    def _absorb(self, concept: Concept, other: Concept) -> None:
        del self.concepts[other.key]
        for key, label in list(other.labels.items()):
            self._label(concept, key, label)
        concept.cues += other.cues
        concept.exact += other.exact
        if concept.repository == PERSONAL and concept.facet == "topic":  # A new name for it.
            concept.facet = other.facet
        if other.repository != LEARNED:
            concept.repository = min(concept.repository, other.repository, key=strength)

    def _add(self, key: str, term: Term) -> None:
        if term.repository == STARTER:
            # A name is a name in any language.
            self.english |= {term_key(n) for n in (term.name, *term.synonyms) if n.islower()}
        concept = self.concepts.setdefault(key, Concept(key, term.name, term.repository))
        if concept.repository == LEARNED:
            concept.repository = term.repository
        concept.name, concept.ignored = term.name, term.ignored
        self._label(concept, key, term.name)
        for synonym in term.synonyms:
            owner = self._owners.get(other := term_key(synonym))
            is_free = not owner or owner.repository == LEARNED or term.repository == PERSONAL
            if other not in ("", key) and is_free:
                if other in self.concepts:
                    self._absorb(concept, self.concepts[other])
                self._label(concept, other, synonym)
        concept.cues += term.cues
        concept.exact += term.exact
        concept.facet = term.facet or concept.facet

    def ensure(self, name: str, repository: str) -> None:
        """An arc's ends are terms of its repository, unless another has them."""
        concept = self.find(name)
        if key := term_key(name):
            if not concept:
                self._add(key, Term(name, repository=repository))
            elif concept.repository == LEARNED:
                concept.repository = repository

    def find(self, name: str) -> Concept | None:
        return self._owners.get(term_key(name))

    def resolve(self, key: str) -> str:
        """The key of the concept that has a spelling with this key, or else the key itself."""
        return owner.key if (owner := self._owners.get(key)) else key
