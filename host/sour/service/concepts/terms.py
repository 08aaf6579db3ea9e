"""Reads the thesaurus: its repositories, its terms, and the tree of subjects that they name."""

from collections import Counter
from collections.abc import Mapping

from sour.compare.subjects import Group
from sour.index.concepts import Concepts
from sour.model.errors import SourError
from sour.query.fuzzy import filter_text
from sour.service.handlers import question
from sour.service.library import Library
from sour.store.undoing import undoable
from sour.thesaurus.keys import term_key
from sour.thesaurus.lexicon import Concept, strength
from sour_schema.concepts import GetSubjects, Subject
from sour_schema.thesaurus import (
    LEARNED,
    PERSONAL,
    Arc,
    FindTerms,
    GetTerm,
    GetThesaurus,
    Neighbour,
    Overview,
    Repository,
    TermEntry,
)


def repositories(library: Library) -> list[Repository]:
    """The strongest first."""
    vocabularies = library.classifier.appraiser.vocabularies
    terms, arcs = (Counter(one.repository for one in kind) for kind in vocabularies.contents())
    return [
        Repository(name, name.casefold() not in vocabularies.current().off, terms[name], arcs[name])
        for name in sorted({PERSONAL, LEARNED, *terms, *arcs}, key=strength, reverse=True)
    ]


@question
def get_thesaurus(library: Library, request: GetThesaurus) -> Overview:
    library.concepts()
    return Overview(repositories(library), undoable(library.db))


def _entry(concepts: Concepts, concept: Concept) -> TermEntry:
    def neighbours(arcs: Mapping[str, Arc], *, broader: bool) -> list[Neighbour]:
        found = [
            Neighbour(concepts.name(key), arc.weight, arc.repository)
            for key, arc in arcs.items()
            if arc.broader == broader
        ]
        return sorted(found, key=lambda one: (-one.weight, one.term.casefold()))

    outward, inward = concepts.thesaurus.outward, concepts.thesaurus.inward
    return TermEntry(
        concept.name,
        concept.facet,
        concept.repository,
        concepts.pages_with(concept.key),
        concept.ignored,
        synonyms=concept.synonyms,
        cues=[*dict.fromkeys(concept.cues)],
        broader=neighbours(outward.get(concept.key, {}), broader=True),
        narrower=neighbours(inward.get(concept.key, {}), broader=True),
        related=neighbours(outward.get(concept.key, {}), broader=False),
    )


def known_term(concepts: Concepts, name: str) -> Concept:
    """A term of the lexicon, or a phrase that some page has as a facet."""
    if concept := concepts.thesaurus.find(name):
        return concept
    if concepts.pages_with(key := term_key(name)):
        return Concept(key, concepts.name(key), "")
    raise SourError("not_found", f"There is no term “{name}”. `sour thesaurus terms` lists them.")


@question
def get_term(library: Library, request: GetTerm) -> TermEntry:
    concepts = library.concepts()
    return _entry(concepts, known_term(concepts, request.name))


@question
def find_terms(library: Library, request: FindTerms) -> list[TermEntry]:
    concepts, wanted = library.concepts(), term_key(request.text)
    found = [
        concept
        for concept in concepts.thesaurus.concepts.values()
        if request.facet in (None, concept.facet) and any(wanted in key for key in concept.labels)
    ]
    found.sort(key=lambda one: (wanted not in one.labels, -concepts.pages_with(one.key), one.key))
    return [_entry(concepts, concept) for concept in found[: request.limit]]


@question
def get_subjects(library: Library, request: GetSubjects) -> list[Subject]:
    concepts = library.concepts()

    def subject(group: Group) -> Subject:
        name = concepts.name(group.key)
        return Subject(
            name, group.pages, filter_text("subject", name), [*map(subject, group.ranked())]
        )

    return [*map(subject, concepts.tree.ranked())]
