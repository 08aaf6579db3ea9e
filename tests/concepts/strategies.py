"""Random thesauri and descriptions, over so few terms that they often meet."""

from hypothesis import strategies as st

from sour.compare.comparison import describe
from sour.thesaurus.network import Thesaurus
from sour_schema.results import FacetValue
from sour_schema.thesaurus import Arc

NAMES = ["ant", "bee", "cod", "doe", "eel", "fox"]
names = st.sampled_from(NAMES)
weights = st.integers(0, 100).map(lambda hundredths: hundredths / 100)
arcs = st.builds(
    Arc, names, names, weights, st.booleans(), st.sampled_from(["starter", "personal"])
)
thesauri = st.lists(arcs, max_size=12).map(lambda found: Thesaurus([], found))

_values = st.lists(
    st.builds(FacetValue, st.sampled_from(NAMES[:3]), st.sampled_from([0.3, 0.6, 1])), max_size=2
)
_facets = st.dictionaries(st.sampled_from(["topic", "topic", "genre", "site"]), _values, max_size=2)
_classes = st.sampled_from([["HTTP", "URL"], ["HTTPHTML", "HTTP", "URL"]])


@st.composite
def descriptions(draw, count):
    thesaurus = draw(thesauri)
    return [describe(draw(_facets), thesaurus, draw(_classes), {}) for _ in range(count)]
