"""Comparison is symmetric, equivalence an equivalence, and generalisation a partial order."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from sour.compare.comparison import compare, describe, equivalent, generalises
from sour.compare.subjects import MOST_GROUPS, grow, prune
from sour.thesaurus.network import Thesaurus
from sour_schema.results import FacetValue
from sour_schema.thesaurus import Arc
from tests.concepts.strategies import descriptions

HTML = ["HTTPHTML", "HTTP", "URL"]


@given(descriptions(2))
def test_comparison_is_symmetric_and_bounded(pair):
    forth, back = compare(*pair), compare(*pair[::-1])
    assert 0 <= forth.similarity == back.similarity <= 1
    assert (forth.equivalent, forth.common_class) == (back.equivalent, back.common_class)
    assert (forth.generalises, forth.specialises) == (back.specialises, back.generalises)
    assert {f: one.shared for f, one in forth.facets.items()} == {
        f: one.shared for f, one in back.facets.items()
    }
    assert not pair[0].traits or compare(pair[0], pair[0]).similarity == 1


@given(descriptions(10))
def test_equivalence_is_transitive(found):
    for a, b, c in product(found, repeat=3):
        assert equivalent(a, c) or not (equivalent(a, b) and equivalent(b, c))


@given(descriptions(10))
def test_generalises_is_a_partial_order_on_objects_with_facets(found):
    for a, b, c in product(found, repeat=3):
        assert generalises(a, a) == bool(a.traits)
        assert (generalises(a, b) and generalises(b, a)) == equivalent(a, b)
        assert generalises(a, c) or not (generalises(a, b) and generalises(b, c))


def test_the_fine_comparison_is_the_fuzzy_jaccard_of_the_closures():
    thesaurus = Thesaurus([], [Arc("otter", "mammal", 0.8, True), Arc("seal", "mammal", 0.6, True)])
    otter, seal, mammal = (
        describe({"topic": [FacetValue(term, 1)]}, thesaurus, HTML, {})
        for term in ("otter", "seal", "mammal")
    )
    assert compare(otter, seal).similarity == round(0.6 / 2.8, 4)
    assert generalises(mammal, otter) and not generalises(otter, mammal)


def test_objects_with_no_facet_but_their_site_are_never_equivalent():
    bare = describe({"site": [FacetValue("a.example", 1)]}, Thesaurus([], []), HTML, {})
    assert not compare(bare, bare).equivalent and compare(bare, bare).similarity < 0.2


@given(
    st.lists(st.tuples(st.integers(1, 5000), st.integers(1, 40)), min_size=1, max_size=50),
    st.integers(1, 20),
)
def test_the_tree_is_small_and_no_group_outgrows_its_parent(filed, copies):
    def lineage(term):
        return [str(term)] + (lineage(term // 7) if term > 7 else [])

    spread = [
        (lineage(term + 5000 * copy), pages) for term, pages in filed for copy in range(copies)
    ]
    tree = prune(grow(spread, set()), set())
    assert len(tree.descendants()) <= MOST_GROUPS
    for group in (tree, *tree.descendants()):
        assert sum(one.pages for one in group.below.values()) <= group.pages
    for group in tree.descendants():
        assert group.pages == sum(pages for line, pages in spread if group.key in line)
