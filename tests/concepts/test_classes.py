"""Classes with inherited attributes, tags and notes, comparison and clusters."""

import pytest

from sour import SourError
from tests.concepts.pages import BREAD, BROWSERS, CAKE, MARKUP, MATCH, PAGES, UNREAD
from tests.support import article


@pytest.fixture
def dishes(library):
    library.define_class("Dish", "httphtml")
    library.define_class("Sweet", "dish")
    library.define_attribute("Dish", "rating", "number", "3")
    library.define_attribute("Sweet", "occasion")
    library.describe(BREAD, {"author": "A Neighbour"}, of="Dish")
    library.describe(CAKE, {"Rating": "4.50", "occasion": "Tea Time"}, of="sweet")
    return library


def test_an_object_inherits_attributes_and_defaults_and_the_persons_values_win(dishes):
    cake, bread = dishes.show(CAKE), dishes.show(BREAD)
    assert (cake.class_, cake.classes) == ("HTTPHTML", ["Sweet", "Dish", "HTTPHTML", "HTTP", "URL"])
    assert cake.attributes == {
        "language": "en",
        "author": "Kitchen Desk",
        "published": "2026-03-09",
        "rating": "4.5",
        "occasion": "Tea Time",
    }
    assert (bread.attributes["rating"], bread.attributes["author"]) == ("3", "A Neighbour")
    assert [(one.name, one.pages) for one in dishes.classes()] == [
        ("URL", 6),
        ("HTTP", 6),
        ("HTTPHTML", 6),
        ("Dish", 2),
        ("Sweet", 1),
    ]


def test_classes_and_attributes_are_searched(dishes):
    cases = {
        "class:dish": {BREAD, CAKE},
        "class:Sweet": {CAKE},
        "attr:rating": {BREAD, CAKE},
        "attr:rating>3": {CAKE},
        "attr:rating=3.0": {BREAD},
        'attr:occasion="tea time"': {CAKE},
        "author:desk": {CAKE},
        "attr:published>=2026": {CAKE},
        "attr:published=2025-11 flour": {BREAD},
    }
    assert {query: dishes.find(query) for query in cases} == cases
    dishes.describe(CAKE, of="URL")
    assert dishes.find("class:dish") == dishes.find("attr:rating") == {BREAD}


def test_what_does_not_fit_the_hierarchy_is_refused_whole(dishes):
    dishes.define_class("Scan", "HTTPPDF")
    for attempt, cause in (
        (lambda: dishes.describe(MATCH, {"rating": "many"}, of="Dish"), "not a number"),
        (lambda: dishes.describe(MATCH, {"rating": 1}), "no attribute rating"),
        (lambda: dishes.describe(MATCH, {"published": "01/02/2026"}), "not a date"),
        (lambda: dishes.describe(MATCH, of="Scan"), "is for HTTPPDF"),
        (lambda: dishes.define_class("Dish", "Sweet"), "under itself"),
        (lambda: dishes.define_class("http"), "SOUR's classes"),
        (lambda: dishes.define_class("two words"), "cannot be a name"),
        (lambda: dishes.define_attribute("Scan", "rating", "date"), "is a number"),
        (lambda: dishes.remove_class("Dish"), "subclass Sweet"),
        (lambda: dishes.search("class:Nothing"), "no class Nothing"),
        (lambda: dishes.search("attr:height>2"), "Give an attribute"),
    ):
        with pytest.raises(SourError, match=cause):
            attempt()
    assert dishes.show(MATCH).classes[0] == "HTTPHTML"


def test_any_object_takes_tags_and_a_note_and_a_page_is_found_by_them(library):
    library.tag([BREAD, UNREAD], "To  Try", "weekend")
    library.tag(CAKE, "to try")
    library.tag(BREAD, "WEEKEND", remove=True)
    library.note(MATCH, "Ask grandmother\nabout this")
    library.note(UNREAD, "unopened")
    assert library.tags() == {"To Try": 3, "weekend": 1} and library.tagged("Weekend") == [UNREAD]
    assert (library.show(UNREAD).tags, library.show(UNREAD).note) == (
        ["To Try", "weekend"],
        "unopened",
    )
    assert library.find('tag:"to try"') == library.find("tag:*") == {BREAD, CAKE}
    assert library.find("grandmother") == library.find("note:grandmother") == {MATCH}
    library.note(MATCH, "")
    assert library.find("note:*") == set()
    with pytest.raises(SourError, match="not in the library"):
        library.tag("https://nowhere.example/", "x")


def test_a_comparison_explains_itself(dishes):
    near, far = dishes.compare(BREAD, CAKE), dishes.compare(BREAD, MARKUP)
    assert near.similarity > 0.4 > 0.1 > far.similarity and not near.equivalent
    assert (near.common_class, far.common_class) == ("Dish", "HTTPHTML")
    assert near.shared_attributes == {"language": "en"} and "baking" in near.facets["topic"].shared
    assert "Genre: both have recipe." in near.explanation
    assert not dishes.compare(UNREAD, UNREAD).equivalent


def test_pages_with_one_profile_are_equivalent_and_are_found_so(library, shelf):
    twin, wide = f"{MARKUP}-again", "https://web.example/wide"
    shelf.read(twin, PAGES[MARKUP], media_type="text/html")
    shelf.read(wide, article("Computing", "Computing is computing."), media_type="text/html")
    assert library.compare(MARKUP, twin).equivalent and library.compare(wide, twin).generalises
    assert library.find(f"equivalent:{MARKUP}") == {MARKUP, twin}
    assert library.find(f"narrower:{wide}") >= {wide, MARKUP, twin}
    assert BREAD not in library.find(f"narrower:{wide}")


def test_a_cluster_is_an_objects_members_with_the_relations_among_them(library, shelf):
    twin, hub = f"{MARKUP}-again", "https://web.example/hub"
    shelf.read(twin, PAGES[MARKUP], media_type="text/html")
    shelf.add(
        hub, "Hub", *(f'<a href="{url}">x</a>' for url in (BROWSERS, MARKUP, twin, UNREAD, BREAD))
    )
    found = library.cluster(hub)
    assert [(one.url, one.read) for one in found.objects] == [
        (BROWSERS, True),
        (MARKUP, True),
        (twin, True),
        (UNREAD, False),
    ]
    edges = {(one.source, one.label, one.target) for one in found.relations}
    assert {
        (BROWSERS, "Member Of", MARKUP),
        (BROWSERS, "Member Of", UNREAD),
        (MARKUP, "Equivalent To", twin),
    } <= edges
    rows = library.sql(
        f"select source, label, target from relations join pages on id = page_id where url = '{hub}'"
    )
    assert {tuple(row.values()) for row in rows} == edges


def test_a_shared_concept_is_among_the_reasons_for_a_related_page(empty, shelf):
    text = (
        "The pitcher threw a quick inning, and the shortstop caught the last home run ball at dusk."
    )
    shelf.add("https://a.example/", "Tuesday", text, "Rain fell over the bleachers.")
    shelf.add("https://b.example/", "Friday", text, "Vendors sold peanuts to tired children.")
    (page,) = empty.related("https://a.example/")
    assert "both on baseball" in page.reasons
