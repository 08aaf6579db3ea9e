"""Related pages and their reasons, with and without the model."""

import pytest

from sour_schema import requests
from tests.support import Shelf, article, visit

WAL = "https://db.example/wal"
WAL_TEXT = (
    "Write-ahead logging records each change in a journal before the database page is written.",
    "With write-ahead logging, recovery after a crash replays the journal from the last checkpoint.",
)
RECOVERY = "https://blog.example/recovery"
RECOVERY_TEXT = (
    "After a crash the database replays its journal: write-ahead logging makes recovery safe."
)
BREAD = "Knead the dough, let it rise overnight, and bake the loaf in a very hot oven."
BIRDS = "Swifts sleep on the wing and may not land for ten months after leaving the nest."


@pytest.fixture(params=["words alone", "with the model"])
def shelf(request, home):
    if request.param == "with the model":
        request.getfixturevalue("with_model")
    shelf = Shelf(home)
    shelf.add(WAL, "Write-ahead logging", *WAL_TEXT)
    shelf.add("https://food.example/bread", "Baking bread", BREAD)
    shelf.add("https://birds.example/swifts", "Swifts", BIRDS)
    yield shelf
    shelf.library.close()


def urls(pages):
    return [page.url for page in pages]


def test_a_page_on_the_same_subject_is_related_and_says_why(shelf):
    shelf.add(RECOVERY, "Crash recovery", RECOVERY_TEXT)
    (page,) = shelf.related(WAL)
    assert page.url == RECOVERY
    assert page.reasons[0].startswith("also about write-ahead logging")


def test_nothing_relevant_gives_an_empty_list(shelf):
    shelf.add(
        "https://pop.example/", "Swift on tour", "Swift sang. Fans of Swift filled the stadium."
    )
    assert shelf.related(WAL) == shelf.related("https://birds.example/swifts") == []


def test_a_page_is_related_before_it_is_indexed(shelf):
    shelf.settle()
    shelf.library.stop_working()
    shelf.add(RECOVERY, "Crash recovery", RECOVERY_TEXT)
    assert urls(shelf.library.answer(requests.Related(RECOVERY))) == [WAL]


def test_links_in_content_are_reasons_and_links_in_menus_are_not(shelf):
    link = f'<a href="{WAL}">this page</a>'
    shelf.add(RECOVERY, "Crash recovery", f"{RECOVERY_TEXT} See {link}.")
    shelf.add(
        "https://menu.example/", "Journals", WAL_TEXT[0], "And so on.", around=f"<nav>{link}</nav>"
    )
    reasons = {page.url: page.reasons for page in shelf.related(WAL)}
    assert "links here" in reasons[RECOVERY]
    assert "links here" not in reasons["https://menu.example/"]
    assert "linked from this page" in shelf.related(RECOVERY)[0].reasons


def test_being_read_in_one_trail_is_a_reason_but_not_enough(shelf):
    first = visit("2020-05-03T12:00:00Z")
    shelf.read(WAL, article("Write-ahead logging", *WAL_TEXT), first)
    for url, page in {
        RECOVERY: ("Recovery", RECOVERY_TEXT),
        "https://ad.example/": ("Shoes", "Buy red shoes."),
    }.items():
        shelf.read(
            url, article(*page), visit("2020-05-03T12:01:00Z", how="link", from_visit=first.id)
        )
    (page,) = shelf.related(WAL)
    assert "read together on 3 May 2020" in page.reasons


def test_near_duplicates_collapse(shelf):
    for copy in ("", "?print=1", "/amp"):
        shelf.add(RECOVERY + copy, "Crash recovery", RECOVERY_TEXT)
    shelf.add("https://mirror.example/wal", "Write-ahead logging", *WAL_TEXT)
    assert [page.title for page in shelf.related(WAL)] == ["Crash recovery"]


def test_two_pages_from_one_template_are_not_taken_for_copies(shelf):
    for name in ("Leader", "Standby"):
        shelf.add(
            f"https://blog.example/{name}", name, *WAL_TEXT[::-1], RECOVERY_TEXT, BIRDS, BREAD
        )
    assert {"Leader", "Standby"} <= {page.title for page in shelf.related(WAL)}


@pytest.mark.parametrize("count", [2, 5])
def test_a_sites_boilerplate_does_not_relate_its_pages(shelf, count):
    notice = (
        "The Daily Example is funded by generous readers; please donate to support independent journalism. "
        * 4
    )
    stories = {
        "Tides": "The moon pulls the sea twice a day.",
        "Chess": "A knight forks the king and the rook.",
        "Opera": "The soprano lost her voice in the third act.",
        "Taxes": "Returns are due before the end of April.",
        "Tennis": "She served an ace at match point.",
    }
    for name, story in list(stories.items())[:count]:
        shelf.add(f"https://daily.example/{name}", f"{name} | The Daily Example", notice, story)
    assert shelf.related("https://daily.example/Tides") == []


def test_nor_does_boilerplate_that_varies_a_little(shelf):
    for price, thing in enumerate(["Copper kettle", "Wool socks", "Cordless drill"], 9):
        offer = f"{thing}. Price ${price}.99. Free shipping on all orders. Add to cart · Compare products"
        shelf.add(f"https://shop.example/{price}", thing, offer)
    assert shelf.related("https://shop.example/9") == []


def test_chinese_pages_relate_by_their_subjects_and_not_their_grammar(shelf):
    pages = {
        "a": "我们可以讨论全文搜索引擎的索引。",
        "b": "我们可以做红烧肉，这是一道家常菜。",
        "c": "搜索引擎需要建立全文索引。",
    }
    for name, text in pages.items():
        shelf.add(f"https://{name}.example/", name, text, lang="zh")
    assert urls(shelf.related("https://a.example/")) == ["https://c.example/"]


def test_one_site_does_not_crowd_out_another(shelf):
    for word in [
        "alpha",
        "bravo",
        "charlie",
        "delta",
        "echo",
        "foxtrot",
        "golf",
        "hotel",
        "india",
        "juliet",
        "kilo",
        "lima",
    ]:
        text = f"{word} {word}: write-ahead logging, the journal, a checkpoint, crash recovery and {word}s."
        shelf.add(f"https://db.example/{word}", f"Logging {word}", text)
    shelf.add(
        RECOVERY,
        "A bad night",
        "The database crashed, so we replayed the journal. Recovery took until dawn.",
    )
    assert RECOVERY in urls(shelf.related(WAL, limit=5))


def test_not_related_is_remembered_both_ways_until_undone(shelf):
    shelf.add(RECOVERY, "Crash recovery", RECOVERY_TEXT)
    shelf.library.answer(requests.NotRelated(WAL, RECOVERY))
    shelf.reopen()
    assert shelf.related(WAL) == shelf.related(RECOVERY) == []
    shelf.library.answer(requests.NotRelated(RECOVERY, WAL, undo=True))
    assert urls(shelf.related(WAL)) == [RECOVERY]


@pytest.mark.parametrize("text", ["How long should dough rise before you bake it?", "dough"])
def test_selected_text_can_be_the_subject(shelf, text):
    assert urls(shelf.related(WAL, text=text)) == ["https://food.example/bread"]
    assert shelf.related("https://food.example/bread", text=text) == []


def test_a_page_without_text_has_no_relations(shelf):
    shelf.read("https://a.example/picture.png")
    assert shelf.related("https://a.example/picture.png") == shelf.related(text="") == []
