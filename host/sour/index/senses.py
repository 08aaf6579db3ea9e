"""Tells how close a page is in meaning to the thesaurus's terms."""

import threading
from functools import lru_cache

import numpy as np

from sour.conceptualize.facets import Meaning
from sour.conceptualize.support import field_glosses
from sour.index.model import Model
from sour.index.terms import Floats
from sour.thesaurus.network import Thesaurus


class Senses:
    def __init__(self) -> None:
        self.field_vectors: dict[str, Floats] = {}
        """By gloss. They take a second to make, so the classifier keeps them on disk."""
        self._embed = lru_cache(2048)(Model.embed)
        self._fields = lru_cache(1)(self._field_rows)
        self._lock = threading.Lock()

    def _field_rows(self, model: Model, thesaurus: Thesaurus) -> dict[str, Floats]:
        glosses, known = field_glosses(thesaurus), self.field_vectors
        vectors = self.field_vectors = {
            text: known[text] if text in known else model.embed(text)
            for texts in glosses.values()
            for text in texts
        }
        return {key: np.array([vectors[text] for text in texts]) for key, texts in glosses.items()}

    def meaning(self, model: Model, page: Floats, thesaurus: Thesaurus) -> Meaning:
        """A page is as close to a field as to the nearest of the field's parts."""
        with self._lock:
            rows = self._fields(model, thesaurus)
        fields = {key: float((vectors @ page).max()) for key, vectors in rows.items()}
        return Meaning(lambda text: float(self._embed(model, text) @ page), fields)
