"""Describes stored pages for the comparator, and finds those that one generalises."""

import numpy as np

from sour.compare.comparison import CUT, Description, describe, equivalent, generalises
from sour.index.concepts import Concepts
from sour.model.objects import identify
from sour.store.classes import classes_and_attributes, hierarchy
from sour.store.connections import Connections
from sour.store.pages import Page, pages_by_id


class Describer:
    def __init__(self, db: Connections, concepts: Concepts) -> None:
        self._db = db
        self._concepts = concepts
        self._classes = hierarchy(db)

    def coarse(self, page: Page) -> tuple[list[str], dict[str, str]]:
        """Its classes and its attributes."""
        shipped = identify(page.url, page.media_type).class_
        given = self._concepts.table.attributes_of(page.id)
        return classes_and_attributes(self._db, self._classes, page.url, shipped, given)

    def describe(self, page: Page) -> Description:
        facets = self._concepts.facets_of(page.id)
        return describe(facets, self._concepts.thesaurus, *self.coarse(page))

    def narrower(self, page: Page, *, equal: bool) -> list[int]:
        """The pages that it generalises, or equals. Only those with its terms are looked at."""
        own = self.describe(page)
        masks = [
            self._concepts.levels(own.names[key], [facet]) >= CUT
            for facet, key in own.traits
            if facet != "class"
        ]
        if not masks:
            return []
        size = min(map(len, masks))
        likely = np.flatnonzero(np.all([mask[:size] for mask in masks], axis=0)).tolist()
        holds = equivalent if equal else generalises
        others = pages_by_id(self._db, likely).values()
        return [other.id for other in others if holds(own, self.describe(other))]
