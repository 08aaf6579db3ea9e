"""The closure is the best product of weights along any path, cut off below 0.2."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour.thesaurus.keys import term_key
from sour.thesaurus.network import LEAST_CLOSURE, Thesaurus
from sour.thesaurus.starter import starter
from sour_schema.thesaurus import STARTER, Arc, Term
from tests.concepts.strategies import NAMES, thesauri

TOLERANCE = 1e-8


def best_product(thesaurus, start, goal, seen=()):
    if start == goal:
        return 1
    onward = thesaurus.outward.get(start, {}).items()
    return max(
        (
            a.weight * best_product(thesaurus, k, goal, (*seen, start))
            for k, a in onward
            if k not in seen
        ),
        default=0,
    )


@given(thesauri, st.sampled_from(NAMES))
def test_the_closure_is_bounded_and_is_the_best_of_all_paths(thesaurus, start):
    closure = thesaurus.closure(start)
    assert closure[start].weight == 1
    for goal in NAMES:
        best = best_product(thesaurus, start, goal)
        if goal in closure:
            assert LEAST_CLOSURE <= closure[goal].weight <= 1
            assert closure[goal].weight == pytest.approx(best)
            assert thesaurus.sources(goal)[start].weight == pytest.approx(best)
        else:
            assert best < LEAST_CLOSURE + TOLERANCE


@given(thesauri, st.sampled_from(NAMES))
def test_it_never_grows_along_a_path_and_the_path_earns_it(thesaurus, start):
    closure = thesaurus.closure(start)
    for goal, reach in closure.items():
        assert reach.via is None or reach.weight <= closure[reach.via].weight
        weights = [weight for _, weight in thesaurus.path(start, goal)]
        assert math.prod(weights) == pytest.approx(reach.weight)


def test_a_broader_arc_leads_one_way_and_a_related_arc_both():
    thesaurus = Thesaurus([], [Arc("otter", "mammal", 0.9, True), Arc("otter", "kelp", 0.5)])
    assert set(thesaurus.closure("mammal")) == {"mammal"}
    assert {key: reach.weight for key, reach in thesaurus.closure("kelp").items()} == {
        "kelp": 1, "otter": 0.5, "mammal": 0.45,
    }  # fmt: skip


def test_a_persons_arc_replaces_the_starters_whichever_way_it_ran():
    shipped = Arc("otter", "mammal", 0.9, True, STARTER)
    assert (
        Thesaurus([], [Arc("mammal", "otter", 0.3), shipped]).closure("otter")["mammal"].weight
        == 0.3
    )
    assert "mammal" not in Thesaurus([], [Arc("mammal", "otter", 0), shipped]).closure("otter")


def test_a_term_that_lists_another_as_its_synonym_takes_over_its_arcs():
    terms = [Term("lutra", ["otter"]), Term("otter", ["sea otter"], repository=STARTER)]
    thesaurus = Thesaurus(terms, [Arc("otter", "mammal", 0.9, True, STARTER)])
    assert thesaurus.find("Sea Otters").name == "lutra"
    assert thesaurus.lineage("lutra") == ["lutra", "mammal"]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Web sites", "web-site", "WEBSITE"),
        ("colour", "Colors"),
        ("virtualisation", "virtualization"),
        ("Node.js", "nodejs"),
        ("libraries", "library"),
        ("movies", "movie"),
        ("caches", "cache"),
        ("GPUs", "gpu"),
        ("emojis", "emoji"),
        ("buses", "bus"),
        ("lenses", "lens"),
        ("mice", "mouse"),
        ("viruses", "virus"),
        ("café", "cafes"),
    ],
)
def test_spelling_variants_are_one_term(spellings):
    assert len(set(map(term_key, spellings))) == 1


def test_different_words_stay_apart():
    names = [
        "animal",
        "animation",
        "Julie",
        "July",
        "HTTP",
        "HTTPS",
        "Python 3.1",
        "Python 31",
        "news",
        "new",
        "C",
        "C++",
        "C#",
        "container",
        "contain",
        "window",
        "Windows",
    ]
    assert len(set(map(term_key, names))) == len(names)


def test_the_starter_is_whole():
    terms, arcs = starter()
    owners = [key for term in terms for key in {*map(term_key, [term.name, *term.synonyms])}]
    assert len(terms) > 500 and len(owners) == len(set(owners))
    assert {term_key(end) for arc in arcs for end in (arc.source, arc.target)} <= set(owners)
    thesaurus = Thesaurus(terms, arcs)
    assert all(
        thesaurus.field_of(key) for key, one in thesaurus.concepts.items() if one.facet == "topic"
    )


@pytest.mark.parametrize(
    "name", ["Internet", "Information", "Web", "Hypertext", "Virtual", "Browser", "CERN", "HTML"]
)
def test_the_starter_leads_from_each_of_the_papers_terms_to_www(name):
    thesaurus = Thesaurus(*starter())
    assert "www" in thesaurus.closure(thesaurus.find(name).key)
