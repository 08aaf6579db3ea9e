"""Pages get their facets unasked, show the evidence, and take corrections."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour import SourError
from sour.conceptualize.clues import Specimen
from sour.conceptualize.facets import facets
from sour.conceptualize.reading import Content, read_content
from sour.model.text import Block, Metadata, Text
from sour.thesaurus.matching import Matcher
from sour.thesaurus.network import Thesaurus
from sour.thesaurus.starter import starter
from sour_schema.thesaurus import FACETS
from tests.concepts.pages import BREAD, BROWSERS, MATCH, PAGES, UNREAD, ZORBLAX
from tests.support import article, files_holding

THESAURUS = Thesaurus(*starter())
MATCHER = Matcher(THESAURUS)
KELP = "Frobs gather in kelp, and sorted frobs drift between holdfasts while wardens tally frobs nightly."


def tops(library, url):
    return {facet: library.top(url, facet) for facet in FACETS}


def test_all_six_facets_are_filled_and_one_without_evidence_is_empty(library):
    assert [*tops(library, MATCH).values()] == [
        "football",
        "sport",
        "news",
        "keeping up",
        "daily.example",
        "Portugal",
    ]
    assert [*tops(library, BREAD).values()] == [
        "bread",
        "food",
        "recipe",
        "making",
        "kitchen.example",
        None,
    ]
    assert {facet for facet, term in tops(library, UNREAD).items() if term} == {"site"}


def test_each_value_shows_its_evidence(library):
    found = library.show(BREAD).facets
    assert {"in the title", "2 times in the text"} <= set(found["topic"][0].evidence)
    assert found["genre"][0].evidence[0] == "the page declares itself Recipe"
    assert all(value.evidence for values in library.facets(MATCH).values() for value in values)


def test_a_subject_that_the_lexicon_lacks_is_named_in_the_pages_own_words(library, shelf):
    shelf.add(
        "https://zh.example/", "全文搜索的原理", "全文搜索很快。我们讨论全文搜索。", lang="zh"
    )
    assert library.top(ZORBLAX) == "Zorblax"
    assert library.top("https://zh.example/") == "全文搜索"
    assert library.find("about:全文搜索") == {"https://zh.example/"}


def test_a_name_counts_only_as_written_and_english_words_only_in_english(empty, shelf):
    shelf.add(
        "https://a.example/", "An apple a day", "An apple keeps. Peel the apple and eat the apple."
    )
    shelf.add(
        "https://b.example/",
        "Le pet sous Linux",
        "Le pet et le chat. Linux aime le pet, sous Linux et Linux.",
        lang="fr",
    )
    assert "Apple" not in [value.term for value in empty.facets("https://a.example/")["topic"]]
    assert empty.find("about:Apple") == empty.find("about:animal") == set()
    assert empty.find("setting:linux") == {"https://b.example/"}


def test_meaning_places_a_page_that_has_no_known_word(with_model, empty, shelf):
    shelf.add(
        "https://a.example/",
        "Braised leeks for supper",
        "Fry the leeks and onions in butter in a pan, add broad peas, and serve hot with toast.",
    )
    (field, *_) = empty.facets("https://a.example/")["field"]
    assert (field.term, field.evidence) == ("food", ["close in meaning"])
    assert empty.find("field:food") == {"https://a.example/"}


pieces = st.sampled_from(
    [
        "Python",
        "bread",
        "the",
        "of",
        "İstanbul",
        "全文",
        "C++",
        "|",
        " - ",
        "1.2.",
        "Zorblax",
        '"',
        "\n",
    ]
) | st.text(max_size=6)
lines = st.lists(pieces, max_size=12).map(" ".join)
blocks = st.builds(Block, st.sampled_from(["heading", "paragraph", "code"]), lines, st.just(2))


@given(
    lines,
    st.lists(blocks, max_size=5),
    st.lists(lines, max_size=2),
    st.sampled_from(["https://a.example/", "file:///a", "news:comp.lang"]),
)
def test_any_page_gets_degrees_up_to_one_and_the_strongest_has_one(title, main, keywords, url):
    page = Specimen(url, title, Text(main, [], Metadata(keywords=keywords)), "en", 0)
    for values in facets(page, THESAURUS, MATCHER).values():
        degrees = [value.degree for value in values]
        assert degrees == sorted(degrees, reverse=True) and degrees[:1] in ([], [1])
        assert all(degree > 0 for degree in degrees)


@pytest.mark.parametrize(
    "markup",
    [
        '<script type="application/ld+json">{"@type": 3, "author": [[]], "@graph": 7',
        '<script type="application/ld+json">[[1], null, {"@graph": [{"keywords": {"name": 1}}]}]</script>',
        '<meta name="date" content="2026-13-45"><meta content="">',
    ],
)
def test_broken_metadata_is_passed_over(markup):
    reading = read_content(
        Content("https://a.example/", article("Otters", "They float.", around=markup + "</script>"))
    )
    assert reading.text.metadata == Metadata() and reading.text.main


def test_a_correction_sticks_through_a_revisit_a_restart_and_a_rebuild(library, shelf):
    library.classify(BROWSERS, "genre", "review")
    library.classify(BROWSERS, "topic", "browsers", 0)
    library.classify(BROWSERS, "topic", "Window Shopping", 0.7)
    shelf.read(BROWSERS, PAGES[BROWSERS].replace("draws", "paints"))
    shelf.library.close()
    (shelf.home.index / "facets.db").write_bytes(b"damaged" * 999)
    shelf.reopen()
    found = library.facets(BROWSERS)
    assert [(v.term, v.evidence) for v in found["genre"]] == [("review", ["you said so"])]
    assert library.top(BROWSERS, "purpose") == "choosing"
    assert {v.term: v.degree for v in found["topic"]}["Window Shopping"] == 0.7
    assert library.find("genre:review topic:window-shopping>=0.7 -topic:browser") == {BROWSERS}
    library.classify(BROWSERS, "topic", "browser", None)
    assert library.top(BROWSERS) == "browser"
    with pytest.raises(SourError, match="not corrected"):
        library.classify(BROWSERS, "topic", "browser", None)


def test_a_correction_improves_pages_like_it_and_no_others(library, shelf):
    one, alike, later = (f"https://{name}.example/" for name in ("one", "alike", "later"))
    shelf.add(one, "Tallying frobs", KELP)
    shelf.add(alike, "Frobs at night", KELP, "Wardens rest.")
    library.classify(one, "topic", "marine census")
    shelf.add(later, "More frobs", KELP)
    assert library.find("topic:marine-census") == {one, alike, later}
    assert ["you corrected a page like this one"] in [
        v.evidence for v in library.facets(later)["topic"]
    ]
    library.undo()
    assert library.find("topic:marine-census") == set()


def test_a_forgotten_page_leaves_no_term_correction_or_lesson(library, shelf):
    urls = [f"https://secret{n}.example/" for n in range(3)]
    for url in urls:
        shelf.add(url, "Quibblewort", "All about Quibblewort.", KELP)
    shelf.add("https://stays.example/", "Frobs", KELP)
    library.classify(urls[0], "field", "snarfology")
    library.tag(urls[0], "blimtag")
    library.note(urls[0], "blimnote")
    assert library.term("quibblewort").repository == "learned"
    assert "https://stays.example/" in library.find("field:snarfology")
    shelf.forget(*urls)
    for word in ("uibblewort", "snarfology", "blimtag", "blimnote", "secret0"):
        assert files_holding(shelf.home.root, word) == []
    assert library.terms("quibblewort") == [] and library.thesaurus().undoable == []
    assert library.find("about:frobs") == {"https://stays.example/"}


def test_the_latest_genre_wins_and_the_field_and_the_group_follow_corrections(library):
    for genre in ("review", "news"):
        library.classify(MATCH, "genre", genre)
    assert [value.term for value in library.facets(MATCH)["genre"]] == ["news"]
    library.classify(BROWSERS, "topic", "chess")
    library.classify(BREAD, "field", "law")
    assert library.find("subject:games") == library.find("field:games") == {BROWSERS}
    assert BREAD in library.find("subject:law") - library.find("subject:food")
