"""Search with the real embedding model."""

import shutil

import pytest

from bench.homes import shared_model
from sour.model.settings import Settings, save_settings
from tests.support import until

CARS, BREAD = "https://cars.example/", "https://bread.example/"


@pytest.fixture
def two_pages(with_model, shelf):
    shelf.add(CARS, "Fixing your car", "Change the oil, check the brakes and tune the engine.")
    shelf.add(BREAD, "Baking bread", "Knead the dough, let it rise and put it in the oven.")
    return shelf


def test_a_page_is_found_by_meaning_alone(two_pages):
    assert two_pages.find("automobile maintenance") == [CARS]
    assert two_pages.find("automobile maintenance site:bread.example") == []


@pytest.mark.parametrize(
    "query", ["xqzvjk wprtlm", "asdfghjkl", "zzzz qqqq", "medieval poetry", "搜索"]
)
def test_nonsense_and_other_subjects_find_nothing(two_pages, query):
    assert two_pages.find(query) == []


def test_a_real_word_that_the_library_lacks_is_not_taken_for_a_typo(two_pages):
    assert two_pages.search("tough").correction is None
    assert two_pages.search("duogh").correction == "dough"


def test_changing_the_model_rebuilds_the_vectors(two_pages, tmp_path):
    two_pages.settle()
    meanings = two_pages.library.embedder.semantics.meanings
    for page in meanings.page_ids():
        meanings.put(page, meanings.digest_of(page), -meanings.matrix([page])[0])
    two_pages.reopen()
    assert two_pages.find("automobile maintenance") == []
    other = shutil.copytree(shared_model(), tmp_path / "other-model")
    save_settings(two_pages.home, Settings(model=str(other)))
    two_pages.reopen()
    assert two_pages.find("automobile maintenance") == [CARS]
    assert two_pages.library.status().model == str(other)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("meanings.db", lambda _: b"rubbish" * 1000),
        ("meanings.rows", lambda _: b"rubbish" * 1000),
        ("meanings.rows", lambda data: data[:500]),
        ("meanings.rows", lambda data: bytes(len(data))),
        ("meanings.rows", lambda data: data[:400] + bytes(300) + data[700:]),
    ],
)
def test_damaged_vectors_are_rebuilt(two_pages, name, damage):
    two_pages.settle()
    two_pages.library.close()
    path = two_pages.home.index / name
    path.write_bytes(damage(path.read_bytes()))
    two_pages.reopen()
    assert two_pages.find("automobile maintenance") == [CARS]


def test_a_broken_model_leaves_words_working_and_is_reported(two_pages, tmp_path):
    broken = shutil.copytree(shared_model(), tmp_path / "broken-model")
    (broken / "onnx/model_quantized.onnx").write_bytes(b"rubbish")
    save_settings(two_pages.home, Settings(model=str(broken)))
    two_pages.reopen()
    assert two_pages.find("brakes") == [CARS]
    assert "does not load" in two_pages.library.status().warnings[0]


def test_a_sites_standing_introduction_is_not_what_its_pages_mean(with_model, shelf):
    blurb = [
        f"Our {kind} bakery kneads sourdough bread, rolls and pastry by hand, and bakes it in a wood oven every morning."
        for kind in [
            "small",
            "old",
            "family",
            "village",
            "corner",
            "friendly",
            "famous",
            "humble",
            "busy",
            "quiet",
        ]
    ]
    subjects = ["Tides follow the moon.", "Chess has many openings.", "Glaciers carve valleys."]
    for number, subject in enumerate(subjects):
        shelf.add(f"https://blog.example/{number}", f"Post {number}", *blurb, subject)
    repair = "Change the oil, check the brakes and tune the engine of your car."
    shelf.add("https://blog.example/last", "Last post", *blurb, repair)
    assert shelf.find("automobile maintenance") == ["https://blog.example/last"]


def test_a_library_answers_alike_after_it_has_relaxed(two_pages):
    before = two_pages.search("automobile brakes").hits
    until(lambda: two_pages.library.relax() or not two_pages.library.indexer._live.snapshot)
    assert two_pages.search("automobile brakes").hits == before
    two_pages.add("https://bikes.example/", "Bicycles", "Patch the inner tube.")
    assert two_pages.find("puncture repair for a bike")[0] == "https://bikes.example/"
