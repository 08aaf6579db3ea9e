"""`about:` and the facets' own filters, alone and among the rest of the language."""

import math
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tantivy import Query

from sour import SourError
from sour.index import classifier, restriction
from sour.query.fuzzy import filter_text, fuzzy, level_in, with_level
from sour.query.syntax import parse
from sour.thesaurus.keys import term_key
from tests.concepts.pages import BREAD, BROWSERS, CAKE, MARKUP, MATCH, PAGES, ZORBLAX

CASES = {
    "about:www>=0.6": {BROWSERS, MARKUP},
    "about:Web >= 60%": {BROWSERS, MARKUP},
    'about:"world wide web">=0,9': {BROWSERS, MARKUP},
    "about:www>0.9": set(),
    "about:www>=0.95": set(),
    "about:dessert": {CAKE},
    "about:kitchen.example": {BREAD, CAKE},
    "topic:kitchen.example": set(),
    "site:kitchen.example>=1": {BREAD, CAKE},
    "field:sport": {MATCH},
    "genre:recipes purpose:making": {BREAD, CAKE},
    "setting:Europe>=0.9": {MATCH},
    "setting:Europe>=0.91": set(),
    "about:food yeast": {BREAD},
    "about:food -yeast": {CAKE},
    "about:food site:web.example": set(),
    "-about:food -about:www": {MATCH, ZORBLAX},
    "about:cake OR about:html": {CAKE, MARKUP},
    "about:cake OR title:zorblax": {CAKE, ZORBLAX},
    "about:www sort:oldest": {BROWSERS, MARKUP},
    "about:nothing-of-the-kind": set(),
    "about:zorblax": {ZORBLAX},
    f"memberof:{BROWSERS}": {MARKUP},
}


def test_each_query_means_what_it_says(library):
    assert {query: library.find(query) for query in CASES} == CASES


def test_a_bad_level_is_refused_with_the_filters_name(library):
    for query in ("about:www>=6", "about:www<0.5", "topic:www>=high", "about:www>=", "about:!!"):
        with pytest.raises(SourError, match=r"The filter (about|topic):\S+ is not valid. Give"):
            library.search(query)


def test_each_hit_shows_the_path_that_earned_its_level(library):
    library.relate("zorblax", "quux", 0.8)
    library.relate("quux", "thud", 0.75, broader=True)
    (hit,) = library.search("about:thud>=0.6")
    ((facet, level, path),) = [
        (m.facet, m.level, [(s.term, s.weight) for s in m.path]) for m in hit.matches
    ]
    assert (facet, level, path) == ("topic", 0.6, [("zorblax", 1), ("quux", 0.8), ("thud", 0.75)])
    hits = library.search("about:computing>=0.2 OR about:baking>=0.2", 50)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    for match in (match for hit in hits for match in hit.matches):
        assert match.level == pytest.approx(math.prod(step.weight for step in match.path), abs=1e-4)


def test_a_phrase_is_about_an_unknown_word_in_it(empty, shelf):
    shelf.add("https://a.example/", "Sea wombles", "Young sea wombles float. Old sea wombles dive.")
    (hit,) = empty.search("about:womble")
    assert [(step.term, step.weight) for step in hit.matches[0].path] == [
        ("sea wombles", 1),
        ("womble", 0.8),
    ]


def test_forgetting_by_a_fuzzy_query_takes_only_its_pages(library, shelf):
    assert shelf.forget(query="about:food").pages == 2
    assert library.find("class:URL") == PAGES.keys() - {BREAD, CAKE}


def test_every_count_is_what_its_filter_then_finds(library):
    library.define_class("Favourite")
    library.describe(CAKE, of="Favourite")
    for query in ("", "flour", "about:www", "-about:www bake"):
        counted = library.counts(query)
        assert counted.pages == len(library.find(f"{query} sort:recent")) > 0
        assert all(counted.by[name] for name in ("subject", "site", "class", "date"))
        for count in (count for counts in counted.by.values() for count in counts):
            assert len(library.find(f"{query} {count.filter} sort:recent")) == count.pages, count


def test_a_restricted_index_finds_the_same_whether_it_sifts_or_names(library, shelf, monkeypatch):
    shelf.settle()
    with shelf.library.indexer.snapshot() as index:
        for few, most in ((800, 6000), (0, 3), (0, 6000)):
            monkeypatch.setattr(restriction, "FEW_IDS", few)
            monkeypatch.setattr(restriction, "_MOST_SIFTED", most)
            narrow = restriction.Restricted(index, np.array([0, 0, 0, 0, 1, 1], bool))
            assert set(narrow.best(Query.all_query(), 2)) == {4, 5}


@given(st.text(min_size=1, max_size=20).filter(term_key), st.integers(1, 100))
def test_any_term_survives_being_written_into_a_query(term, hundredths):
    query = with_level(f"x {filter_text('about', term)} site:a.example", hundredths / 100)
    first, second = parse(query).conditions
    assert term_key(fuzzy(first).term) == term_key(term) and level_in(query) == hundredths / 100
    assert fuzzy(second) is None


def test_forgetting_by_a_facet_waits_for_pages_that_are_not_yet_classified(
    empty, shelf, monkeypatch
):
    appraiser = shelf.library.classifier.appraiser
    appraise = appraiser.appraise
    monkeypatch.setattr(classifier, "_FEW_NEW", 0)
    monkeypatch.setattr(appraiser, "appraise", lambda pages: time.sleep(0.5) or appraise(pages))
    shelf.read(BREAD, PAGES[BREAD])
    assert shelf.forget(query="about:food").pages == 1
