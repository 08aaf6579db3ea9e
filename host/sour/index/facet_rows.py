"""What the table of facets holds of a page."""

from sour.conceptualize.classes import declared
from sour.conceptualize.corrections import ADVISED
from sour.conceptualize.facets import Facets
from sour.index.facet_table import Row
from sour.store.specimens import Stored
from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus


def row_of(stored: Stored, facets: Facets, thesaurus: Thesaurus) -> Row:
    page = stored.specimen
    values = [(facet, v.term, v.degree) for facet, found in facets.items() for v in found]
    values.append(("class", stored.class_, 1))
    known = (thesaurus.find(value.term) for value in facets["topic"] + facets["field"])
    field = term_key(facets["field"][0].term) if facets["field"] else None
    roots = ((one.name, thesaurus.field_of(one.key)) for one in known if one)
    anchors = [name for name, root in roots if root and field in (None, root)]
    values += [("anchor", name, 1) for name in anchors[:1]]
    advised = any(ADVISED in value.evidence for found in facets.values() for value in found)
    return Row(values, declared(page.text.metadata, page.language), stored.last_read, advised)
