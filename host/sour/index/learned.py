"""The learned repository, which is kept beside the facets so that a start need not learn it."""

import msgspec

from sour.index.concepts import Concepts
from sour.index.facet_table import FacetTable
from sour.index.vocabulary import Contents
from sour.thesaurus.learning import learn
from sour.thesaurus.network import Thesaurus


def last_learned(table: FacetTable) -> Contents:
    kept = table.db.state("learned")
    return msgspec.json.decode(kept, type=Contents) if kept else ([], [])


def learn_anew(table: FacetTable, known: Thesaurus, *, but: set[int]) -> Contents:
    """From every page `but` these."""
    concepts = Concepts(table, known)
    learned = learn(concepts.subjects_by_page(but), lambda n: concepts.name(concepts.key(n)), known)
    with table.db.transaction():
        table.db.set_state("learned", msgspec.json.encode(learned))
        table.db.set_state("unlearned", 0)
    return learned
