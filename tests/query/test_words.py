"""How bare words find and rank pages."""

from datetime import UTC, datetime, timedelta

import pytest

from sour_schema import requests
from tests.support import article, visit

FILLER = "The garden was quiet, and nobody came by that morning to ask about the weather. " * 4


def url(name):
    return f"https://{name}.example/"


@pytest.mark.parametrize(
    ("query", "text", "decoy", "lang"),
    [
        ("搜索", "我们讨论全文搜索引擎", "我们讨论天气", "zh"),
        ("擎", "我们讨论全文搜索引擎", "我们讨论天气", "zh"),
        ("検索エンジン", "全文検索エンジンについて", "自動車のエンジン", "ja"),
        ("ค้นหา", "เราพูดถึงการค้นหาข้อมูล", "วันนี้อากาศดี", "th"),
        ("검색", "우리는 검색을 좋아한다", "오늘 날씨가 좋다", "ko"),
        ("भाषा", "हिन्दी भाषा सुंदर है", "भूषण आया", "hi"),
        ("thread-safe", "It is thread-safe.", "A safe place for thread.", "en"),
        ("POL-358", "See POL-358 today.", "See POL-359 and 358 more.", "en"),
        ("don't", "They don't bite.", "Don went to the T junction.", "en"),
        ("os.path", "Use os.path here.", "The path of an os.", "en"),
        ("std::vector", "A std::vector grows.", "A vector and std input.", "en"),
        ("--error-on-warnings", "Pass --error-on-warnings.", "Warnings on error.", "en"),
        ('"unclosed quote', "An unclosed quote.", "Something else.", "en"),
        ("C++", "Written in C++.", "Written in C and C#.", "en"),
        ("C#", "Written in C#.", "Written in C and C++.", "en"),
        ("C", "Written in C.", "Written in C++ and C#.", "en"),
        ("strasse", "Die Straße ist lang.", "Der Weg ist lang.", "de"),
        ("lodz", "Miasto Łódź leży w Polsce.", "Miasto Kraków.", "pl"),
        ("cafe", "A café by the sea.", "A bar by the sea.", "en"),
        ("running", "She runs daily.", "She walks daily.", "en"),
        ("Häuser", "Das Haus ist alt.", "Der Baum ist alt.", "de"),
        ("книга", "Я читаю книги.", "Я читаю газеты.", "ru"),
        ("element", "Call getElementById now.", "Call now.", "en"),
        ("wifi", "Free Wi-Fi here.", "Free tea here.", "en"),
        ("e-mail", "Send an email.", "Send a letter.", "en"),
        ("the who", "Songs by The Who.", "Songs by a band.", "en"),
    ],
)
def test_a_query_finds_its_page_and_not_the_decoy(shelf, query, text, decoy, lang):
    shelf.add(url("right"), "One", text, lang=lang)
    shelf.add(url("decoy"), "Two", decoy, lang=lang)
    (hit,) = shelf.search(query).hits
    assert hit.url == url("right")
    assert hit.snippet == text


def test_a_stop_word_of_one_language_is_a_word_in_another(shelf):
    shelf.add(url("de"), "Gestern", "Es war ein kalter Tag.", lang="de")
    shelf.add(url("en"), "History", "The war ended.")
    assert shelf.find("war")[0] == url("en")


def test_a_page_in_a_rare_language_is_found(shelf):
    for lang in ["en", "de", "fr", "es", "it", "zh", "pt", "nl"] * 2:
        shelf.add(f"{url(lang)}{shelf.library.status().pages}", "Text", "Text.", lang=lang)
    shelf.add(url("ru"), "Кошки", "Кошки любят спать.", lang="ru")
    assert shelf.find("кошки") == shelf.find("кошка") == [url("ru")]


def test_a_word_only_in_a_menu_or_skip_link_finds_nothing(shelf):
    around = '<a href="#m">Skip to walrus</a><nav><a href="/x">Narwhal</a></nav>'
    shelf.add(url("a"), "Otters", FILLER, around=around + "<aside><p>Beluga sighted.</p></aside>")
    assert shelf.find("walrus") == shelf.find("narwhal") == []
    assert shelf.find("beluga") == [url("a")]


def test_words_close_together_come_before_scattered_and_partial_matches(shelf):
    shelf.add(url("partial"), "Copper kettles", "Copper kettle, copper kettle, copper kettle.")
    shelf.add(url("apart"), "Notes", "Copper.", FILLER, "A kettle.", FILLER, "It whistles.")
    shelf.add(url("close"), "Diary", FILLER, "The copper kettle always whistles.", FILLER * 3)
    assert shelf.find("copper kettle whistles") == [url("close"), url("apart"), url("partial")]


def test_title_counts_more_than_text_and_text_more_than_side_notes(shelf):
    shelf.add(url("aside"), "Diary", FILLER, around="<aside><p>A walrus.</p></aside>")
    shelf.add(url("text"), "Diary", FILLER, "A walrus.")
    shelf.add(url("title"), "Walrus", FILLER)
    assert shelf.find("walrus") == [url("title"), url("text"), url("aside")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_page_is_found_by_what_others_call_it(shelf, order):
    pages = [
        (url("target"), "Untitled", FILLER),
        (url("source"), "Links", f'{FILLER} Read <a href="{url("target")}">the walrus census</a>.'),
    ]
    for page in pages[::order]:
        shelf.add(*page)
        shelf.settle()
    assert url("target") in shelf.find("census")


def test_a_page_is_found_by_its_url(shelf):
    shelf.add("https://a.example/tide-tables/2026", "Untitled", FILLER)
    assert shelf.find("tide tables") == shelf.find("https://a.example/tide-tables/2026") != []


@pytest.mark.parametrize("habit", ["often", "long", "lately"])
@pytest.mark.parametrize("favourite", ["a", "b"])
def test_reading_habits_break_ties(shelf, habit, favourite):
    then = datetime.now(UTC) - timedelta(days=300)
    for name in "ab":
        mine = name == favourite
        for _ in range(4 if mine and habit == "often" else 1):
            seen = visit(None if mine and habit == "lately" else then)
            shelf.read(url(name), article("Walrus", FILLER), seen)
        shelf.library.answer(requests.Attend(seen.id, 300 if mine and habit == "long" else 2))
    assert shelf.find("walrus")[0] == url(favourite)


@pytest.mark.parametrize(
    "typo", ["chekcpoint", "hceckpoint", "xheckpoint", "checkpont", "checkpoiint", "chekpoimt"]
)
def test_a_typo_is_forgiven_and_the_correction_shown(shelf, typo):
    shelf.add(url("a"), "Databases", "A checkpoint flushes pages.")
    found = shelf.search(f"{typo} flushes site:a.example")
    assert found.correction == "checkpoint flushes site:a.example"
    assert [hit.url for hit in found.hits] == [url("a")]


def test_the_other_words_choose_between_corrections(shelf):
    for name in "abc":
        shelf.add(url(name), "Horses", "The stable door.")
    shelf.add(url("d"), "Office", "A staple remover.")
    assert shelf.search("staxle remover").correction == "staple remover"
    assert shelf.search("staxle").correction == "stable"


def test_numbers_and_known_words_are_not_corrected(shelf):
    shelf.add(url("a"), "Parts", "Part 12345 is stable, like a staple.")
    assert shelf.find("12346") == []
    assert shelf.search("staple").correction is None


def test_the_last_word_is_a_prefix_while_typing(shelf):
    shelf.add(url("a"), "Logs", "Write ahead logging is safe.")
    shelf.add(url("b"), "Art", "A lo res picture.")
    assert shelf.find("lo") == [url("b")]
    assert set(shelf.find("lo", typing=True)) == {url("a"), url("b")}
    assert shelf.find("write ahead lo", typing=True)[0] == url("a")
    assert shelf.find("lo ", typing=True) == [url("b")]


def test_the_snippet_is_the_best_passage_and_the_link_scrolls_to_it(shelf):
    best = "Here the well-known copper kettles whistle, loudly."
    shelf.add(url("a"), "Diary", "Copper is a metal.", FILLER, best, FILLER)
    (hit,) = shelf.search("copper kettle").hits
    assert hit.snippet.startswith(best)
    assert [hit.snippet[start:end] for start, end in hit.highlights] == ["copper", "kettles"]
    assert hit.passage_url == f"{url('a')}#:~:text=copper%20kettles%20whistle%2C%20loudly."


def test_highlights_follow_folded_and_unspaced_words(shelf):
    shelf.add(url("a"), "Diary", FILLER, "😀 Die Straße in Łódź, 全文搜索引擎.")
    for query, marked in {"strasse": "Straße", "lodz": "Łódź", "搜索引": "搜索引"}.items():
        (hit,) = shelf.search(query).hits
        assert [hit.snippet[start:end] for start, end in hit.highlights] == [marked]


def test_words_that_stand_together_win_over_a_pool_of_pages_that_repeat_them(shelf):
    filler = " ".join(f"filler{number}" for number in range(40))
    for number in range(80):
        apart = f"Amber amber amber {filler} lantern lantern lantern {filler} {number}."
        shelf.add(f"https://apart.example/{number}", f"Page {number}", apart)
    shelf.add("https://loose.example/", "Loose", f"{filler} amber glass lantern {filler * 3}")
    shelf.add("https://tight.example/", "Tight", f"{filler} an amber lantern {filler * 3}")
    assert shelf.find("amber lantern")[:2] == ["https://tight.example/", "https://loose.example/"]


@pytest.mark.parametrize("word", ["kelp", "lantern", "encyclopedia"])
def test_any_one_slip_anywhere_in_a_word_is_mended(shelf, word):
    shelf.add("https://a.example/", "A page", f"Here is {word}.")
    for at in range(len(word)):
        start, letter, rest = word[:at], word[at], word[at + 1 :]
        for end in (rest, f"q{rest}", f"q{letter}{rest}", rest[:1] + letter + rest[1:]):
            if not word.startswith(typo := start + end) and len(typo) > 3:
                assert shelf.search(typo).correction == word, typo


def test_a_rare_word_that_fits_the_query_is_preferred_to_a_common_one(shelf):
    for number in range(5):
        shelf.add(f"https://a.example/{number}", "Travel", f"A train left platform {number}.")
    shelf.add("https://b.example/", "Walking", "A muddy trail through beeches.")
    assert shelf.search("traiq").correction == "train"
    assert shelf.search("muddy traiq").correction == "muddy trail"
    assert shelf.search("traiq platform").correction == "train platform"


def test_one_letter_is_completed_only_in_a_small_library(shelf, monkeypatch):
    shelf.add("https://a.example/", "Otters", "They float.")
    assert shelf.find("o", typing=True) == ["https://a.example/"]
    monkeypatch.setattr("sour.query.terms._LARGE", 1)
    assert shelf.find("o", typing=True) == []
    assert shelf.find("ot", typing=True) == ["https://a.example/"]
