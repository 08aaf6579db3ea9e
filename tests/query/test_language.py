"""The strict search language."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sour import SourError
from sour.model.home import Home
from sour.query.dates import parse_time
from tests.support import Shelf

CATS, DOGS = "https://www.pets.org/cats.html", "https://blog.pets.org/dogs"
BOTH, NOTES = "https://zoo.pt/both.html", "file:///notes/zoo.txt"


@pytest.fixture(scope="module")
def pets(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("pets"))
    shelf = Shelf(home)
    link = f'<a href="{DOGS}">hounds</a>'
    shelf.add(CATS, "Cats", f"Black cats purr softly at {link}.", at="2024-03-01T12:00:00Z")
    for day in (1, 2, 3):
        shelf.add(DOGS, "Dogs", "Dogs bark at black vans.", at=f"2025-06-0{day}T12:00:00Z")
    shelf.add(BOTH, "Zoo", "cats dogs e gatos", lang="pt")
    shelf.read(NOTES, text="Zookeeping\n\nbananas", media_type="text/plain")
    yield shelf
    shelf.library.close()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"black cats"', {CATS}),
        ("“softly purr”", set()),
        ("cats AND dogs", {BOTH}),
        ("purr OR bark", {CATS, DOGS}),
        ("cats NOT purr", {BOTH}),
        ("cats -purr", {BOTH}),
        ('black -"black vans"', {CATS}),
        ("(purr OR bark) AND vans", {DOGS}),
        ("purr OR bark AND gatos", {CATS}),
        ("-(purr OR bark)", {BOTH, NOTES}),
        ("zook*", {NOTES}),
        ("*nana*", {NOTES}),
        ("b*k", {CATS, DOGS}),
        ("site:pets.org", {CATS, DOGS}),
        ("site:blog.pets.org black", {DOGS}),
        ("site:ets.org", set()),
        ("site:pets.org/cats", {CATS}),
        ("black -site:blog.pets.org", {CATS}),
        ("bananas OR site:zoo.pt", {NOTES, BOTH}),
        ("title:cats", {CATS}),
        ("url:both", {BOTH}),
        ("class:HTTP", {CATS, DOGS, BOTH}),
        ("class:filetxt", {NOTES}),
        ("type:txt", {NOTES}),
        ("tld:.pt", {BOTH}),
        ("lang:pt", {BOTH}),
        (f"linksto:{DOGS}", {CATS}),
        ("linksto:pets.org", {CATS}),
        (f"linkedfrom:{CATS}", {DOGS}),
        ("visits:3", {DOGS}),
        ("visits:>1", {DOGS}),
        ("visits:<=1 site:pets.org", {CATS}),
        ("before:2025", {CATS}),
        ("after:2025-06-03 before:2025-07", {DOGS}),
        ("after:2025-06-04 before:2025-07", set()),
        ("after:yesterday", {BOTH, NOTES}),
        ('before:"3 weeks ago"', {CATS, DOGS}),
        ("before:3 weeks ago bark", {DOGS}),
        ("purr (softly", {CATS}),
        ("OR purr AND", {CATS}),
        ("notes:purr", {CATS, NOTES}),
    ],
)
def test_a_query_means_what_it_says(pets, query, expected):
    assert set(pets.find(query)) == expected


def test_results_can_be_sorted(pets):
    assert pets.find("black sort:oldest") == [CATS, DOGS]
    assert pets.find("black sort:recent") == [DOGS, CATS]
    assert pets.find("sort:visits")[0] == DOGS


@pytest.mark.parametrize(
    "bad", ["before:soonish", "visits:many", "sort:size", "class:BOAT", "lang:klingon", "site:a<b"]
)
def test_a_bad_filter_value_is_named(pets, bad):
    with pytest.raises(SourError, match=bad) as caught:
        pets.find(f"cats {bad}")
    assert caught.value.code == "bad_input"


PIECES = [*'()"-*:\\[]{}^~+?/ ', " AND ", " OR ", " NOT ", "cats", "title:", "猫", "é", "\0", "a*"]


@settings(max_examples=300)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)), st.booleans())
def test_pasted_text_is_never_a_syntax_error(pets, text, typing):
    try:
        assert set(pets.find(text, typing=typing)) <= {CATS, DOGS, BOTH, NOTES}
    except SourError as error:
        assert error.message.startswith("The filter title:")


def test_thousands_of_brackets_or_words_are_still_a_query(pets):
    assert pets.find("(" * 5000 + "purr") == [CATS]
    assert pets.find("purr " * 2000) == [CATS]
    assert pets.find("z*" * 200) == pets.find("title:" + "z*" * 200) == []


WEDNESDAY = datetime(2026, 5, 6, 15, 30)  # noqa: DTZ001 - a wall clock's time


@pytest.mark.parametrize(
    ("text", "earlier_by"),
    [
        ("today", timedelta(hours=15.5)),
        ("Yesterday", timedelta(days=1, hours=15.5)),
        ("3 weeks ago", timedelta(weeks=3)),
        ("an hour ago", timedelta(hours=1)),
        ("last hour", timedelta(hours=1)),
        ("2h", timedelta(hours=2)),
        ("1 month ago", timedelta(days=30)),
        ("last wednesday", timedelta(days=7, hours=15.5)),
        ("2026-05-06T15:00", timedelta(minutes=30)),
    ],
)
def test_times_in_words(text, earlier_by):
    assert parse_time(text, WEDNESDAY) == (WEDNESDAY - earlier_by).astimezone()


def test_an_ambiguous_date_is_refused():
    with pytest.raises(SourError, match="2026-05-03"):
        parse_time("01/02/2026")


def test_pages_read_within_one_second_are_sorted_as_they_were_read(shelf):
    for tenth in (5, 1, 9, 3):
        shelf.add(f"https://a.example/{tenth}", "Otters", at=f"2026-05-03T14:00:00.{tenth}Z")
    assert [url[-1] for url in shelf.find("sort:oldest")] == ["1", "3", "5", "9"]
