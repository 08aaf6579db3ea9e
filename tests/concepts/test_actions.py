"""Actions fire on insert, on change and by hand, and only the settings can run a program."""

import json
import sys

import pytest

from sour import SourError
from sour.model.settings import Program, Settings, save_settings
from sour.service.actions.deeds import Action, perform
from sour.service.actions.runner import MOST_OPENED_A_MINUTE
from sour.store.changes import last_change
from tests.concepts.pages import BREAD, CAKE, MATCH, PAGES
from tests.support import files_holding, until, write_cbl

PIZZA = "https://kitchen.example/pizza"
TEXT = "Top the pizza with mozzarella, and bake the pizza."


def acted(shelf):
    shelf.settle()
    db = shelf.library.db
    until(lambda: db.state("acted") == last_change(db))


def test_an_action_fires_once_for_each_page_that_arrives_after_it(library, shelf):
    library.define_class("Dish")
    library.define_action("label", "about:food", "tag", "cook this")
    library.define_action("file", "about:food", "classify", "class:Dish")
    library.define_action("gather", "class:Dish", "session", "Menu")
    library.define_action("sort", "mozzarella", "classify", "genre:recipe")
    shelf.add(PIZZA, "Pizza", TEXT)
    shelf.add("https://a.example/", "Chess", "Chess is chess.")
    shelf.read(BREAD, PAGES[BREAD])
    acted(shelf)
    assert library.tagged("cook this") == [PIZZA] and library.top(PIZZA, "genre") == "recipe"
    assert [tab.url for tab in library.session("Menu").tabs] == [PIZZA]
    library.tag(PIZZA, "cook this", remove=True)
    shelf.reopen()
    shelf.add(PIZZA, "Pizza", TEXT, "Add basil.")
    acted(shelf)
    assert library.tags() == {}


def test_an_action_fires_when_the_thesaurus_makes_a_page_match_that_came_after_it(library, shelf):
    library.define_action("label", "about:wednesdays", "tag", "midweek")
    shelf.add(PIZZA, "Pizza", TEXT)
    acted(shelf)
    assert library.tags() == {}
    library.relate("food", "wednesdays", 1, broader=True)
    until(library.tags)
    acted(shelf)
    assert BREAD in library.find("about:wednesdays") and library.tagged("midweek") == [PIZZA]


def test_an_action_on_change_waits_for_a_new_text(library, shelf):
    library.define_action("watch", "site:kitchen.example", "tag", "changed", when="change")
    shelf.add(PIZZA, "Pizza", TEXT)
    shelf.read(CAKE, PAGES[CAKE])
    shelf.read(BREAD, PAGES[BREAD].replace("one loaf", "two rolls"))
    acted(shelf)
    assert library.tagged("changed") == [BREAD]


def test_by_hand_it_takes_the_pages_that_are_there(library):
    library.define_action("label", "genre:recipe", "tag", "kept", when="hand")
    assert library.run_action("Label", [CAKE, MATCH]).pages == 1 and library.find("tag:kept") == {
        CAKE
    }
    assert library.run_action("label").pages == 2 and library.find("tag:kept") == {BREAD, CAKE}
    library.remove_action("label")
    assert library.actions() == []


def test_an_action_opens_only_a_few_tabs_by_itself(empty, shelf):
    opened = []
    shelf.library.open_tabs = lambda title, tabs: opened.extend(tab.url for tab in tabs)
    empty.define_action("look", "class:URL", "open")
    for number in range(2 * MOST_OPENED_A_MINUTE):
        shelf.add(f"https://a.example/{number}", "Pizza", TEXT)
    acted(shelf)
    assert len(set(opened)) == len(opened) == MOST_OPENED_A_MINUTE


def test_notes_follow_their_pages_unless_the_person_has_edited_them(library, shelf):
    library.define_action("notes", "genre:recipe", "export", "food/new", when="hand")
    library.run_action("notes")
    bread, cake = sorted((shelf.home.root / "notes/food/new").iterdir())
    assert "knead the dough" in bread.read_text("utf-8")
    cake.write_text("My own words")
    library.run_action("notes")
    shelf.forget(BREAD, CAKE)
    assert not bread.exists() and cake.read_text() == "My own words"
    assert files_holding(shelf.home.root, "knead") == []


def test_a_program_gets_the_profile_on_standard_input_and_no_shell(empty, shelf, tmp_path):
    out, title = tmp_path / "out $(echo) ; x", "Pizza $(touch pwned) `id`"
    script = "import sys; open(sys.argv[1], 'ab').write(sys.stdin.buffer.read())"
    programs = [
        Program("log", [sys.executable, "-c", script, str(out)], "about:pizza", "insert"),
        Program("broken", ["/no/such"], when="insert"),
    ]
    save_settings(shelf.home, Settings(programs=programs))
    shelf.reopen()
    shelf.add(PIZZA, title, TEXT)
    acted(shelf)
    (given,) = map(json.loads, out.read_text("utf-8").splitlines())
    assert (given["url"], given["title"], given["facets"]["topic"][0]["term"]) == (
        PIZZA,
        title,
        "pizza",
    )
    assert "/no/such cannot be started" in shelf.library.status().warnings[0]
    with pytest.raises(SourError, match="changed only in"):
        empty.define_action("log", "class:URL", "tag", "x")


def test_no_file_can_define_a_program_or_write_outside_the_notes(library, tmp_path):
    rule = {"type": "action", "name": "x", "query": "class:URL"}
    path = write_cbl(
        tmp_path / "a.cbl",
        rule | {"do": "run", "value": "id"},
        rule | {"do": "tag", "value": "t", "command": ["id"]},
    )
    assert library.import_files(path).failed == 2 and library.actions() == []
    for query, do, value, cause in (
        ("class:URL", "export", "../..", "plain name"),
        ("class:URL", "export", str(tmp_path), "plain name"),
        ("class:URL", "classify", "recipe", "genre:recipe"),
        ("class:URL", "tag", " ", "Name the tag"),
        ("class:Nothing", "tag", "t", "no class Nothing"),
        ("", "tag", "t", "needs a query"),
    ):
        with pytest.raises(SourError, match=cause):
            library.define_action("x", query, do, value)


@pytest.mark.parametrize(
    ("do", "value"), [("tag", "t"), ("session", "S"), ("export", ""), ("classify", "genre:news")]
)
def test_an_action_under_way_does_not_write_a_forgotten_page_back(library, shelf, do, value):
    page = shelf.library.page(BREAD)
    shelf.forget(BREAD)
    perform(shelf.library, Action("late", "class:URL", do, value, "insert"), [page], by_hand=False)
    assert files_holding(shelf.home.root, "recipes/bread") == []


def test_a_page_that_does_not_fit_a_class_does_not_hold_up_the_others(library, shelf):
    shelf.add("file:///bread.html", "Bread", "Knead the bread.")
    library.define_class("Dish", "HTTP")
    library.define_action("file", "title:bread", "classify", "class:Dish", when="hand")
    with pytest.raises(SourError, match="left out 1 page"):
        library.run_action("file")
    assert library.find("class:Dish") == {BREAD}
