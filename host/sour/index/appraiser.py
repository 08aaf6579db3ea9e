"""Gives stored pages their facets, from all that the library knows."""

import threading

from sour.conceptualize.clues import Specimen
from sour.conceptualize.corrections import Lesson, corrected
from sour.conceptualize.facets import Facets, Meaning, facets, site_facet
from sour.index.embedder import Embedder
from sour.index.indexer import Indexer
from sour.index.lessons import Corrections
from sour.index.meanings import Meanings
from sour.index.model import gist
from sour.index.senses import Senses
from sour.index.vocabulary import Vocabularies, Vocabulary
from sour.model.logs import log_failure
from sour.store.connections import Connections
from sour.store.listings import Listing, listings_of
from sour.store.statements import latest_statements
from sour.thesaurus.keys import term_key
from sour_schema.results import FacetValue
from sour_schema.thesaurus import FACETS


def _as_listed(url: str, listings: list[Listing]) -> Facets:
    """The publishers' own degrees. Where two give one term, the higher counts."""
    said = [(one, directory) for directory, citation in listings for one in citation.facets]
    found: dict[str, dict[str, FacetValue]] = {facet: {} for facet in FACETS}
    for one, directory in sorted(said, key=lambda pair: -pair[0].degree):
        value = FacetValue(one.term, one.degree, [f"listed so in {directory}"])
        found[one.facet].setdefault(term_key(one.term), value)
    return {facet: [*values.values()] for facet, values in found.items()} | {
        "site": site_facet(url)
    }


def _guessed(page: Specimen, vocabulary: Vocabulary, meaning: Meaning | None) -> Facets:
    try:
        return facets(page, vocabulary.thesaurus, vocabulary.matcher, meaning)
    except Exception as error:  # A fault with one page must not hold up the queue.
        log_failure("classifying a page", error)
        return {facet: [] for facet in FACETS} | {"site": site_facet(page.url)}


class Appraiser:
    """The result depends on the page, the repositories, the corrections and the model alone.

    So evidence is not stored, but worked out again for the one page that is shown.
    """

    def __init__(self, db: Connections, indexer: Indexer, embedder: Embedder) -> None:
        self._db = db
        self._indexer = indexer
        self._embedder = embedder
        self._lock = threading.Lock()
        self._corrections: Corrections | None = None
        self.vocabularies = Vocabularies(db)
        self.senses = Senses()

    @property
    def meanings(self) -> Meanings | None:
        return semantics.meanings if (semantics := self._embedder.semantics) else None

    def corrections(self) -> Corrections:
        with self._lock:
            edition = latest_statements(self._db, ["correction"])
            if not self._corrections or self._corrections.edition != edition:
                self._corrections = Corrections(self._db, edition)
            return self._corrections

    def _meanings(self, pages: dict[int, Specimen]) -> dict[int, Meaning]:
        """A title alone is left to its words: the model reads too much into it."""
        if not (semantics := self._embedder.semantics):
            return {}
        thesaurus, found = self.vocabularies.current().thesaurus, {}
        ids = [page for page, specimen in pages.items() if specimen.text.main]
        for page, vector in zip(ids, semantics.meanings.matrix(ids), strict=True):
            text = gist(pages[page].title, pages[page].text.main)
            if semantics.model.can_read(text, pages[page].language):
                vector = vector if vector.any() else semantics.model.embed(text)
                found[page] = self.senses.meaning(semantics.model, vector, thesaurus)
        return found

    def appraise(self, pages: dict[int, Specimen]) -> dict[int, Facets]:
        vocabulary, corrections = self.vocabularies.current(), self.corrections()
        lessons: dict[int, list[Lesson]] = {}
        if corrections.by_url and self._indexer.reached:
            with self._indexer.snapshot() as index:
                lessons = corrections.lessons([*pages], index, self.meanings)
        meanings, thesaurus = self._meanings(pages), vocabulary.thesaurus
        listed, found = listings_of(self._db, pages), {}
        for number, page in pages.items():
            own = corrections.by_url.get(page.url, [])
            if number in listed:
                given = _as_listed(page.url, listed[number])
                found[number] = corrected(given, page, own, [], thesaurus) if own else given
            else:
                guessed = _guessed(page, vocabulary, meanings.get(number))
                found[number] = corrected(guessed, page, own, lessons.get(number, []), thesaurus)
        return found
