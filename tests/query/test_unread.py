"""Pages that were only crawled never drown out those that were read."""

import random

import pytest

from sour.index.snapshot import Snapshot
from sour.service import capturing
from sour_schema.requests import Capture
from tests.support import article, visit

READ, SOURCE = "https://blog.example/mine", "https://notes.example/source"
TEXT = "A vacuum in PostgreSQL reclaims dead tuples, and autovacuum workers freeze old rows."
BLOAT = "Bloat swells busy heap tables, and wraparound threatens neglected clusters."


def crawl(library, url, html):
    page = capturing.examine(Capture(url, visit(), html), {}, library.reader)
    library.edit(lambda: capturing.keep(library.db, page, "robot", read=False))


@pytest.fixture
def crawled(shelf):
    shelf.add(
        READ,
        "What I learned",
        "Lunch was good and the train was late. " * 5,
        BLOAT,
        TEXT,
        at="2020-01-01T00:00Z",
    )
    shelf.add(SOURCE, "Vacuum notes", TEXT, BLOAT, at="2021-01-01T00:00Z")
    for number in range(130):
        html = article(
            f"PostgreSQL vacuum, part {number}",
            TEXT,
            f"Dead tuples w{number}a w{number}b w{number}c: vacuum them, knob{number} says.",
            BLOAT * (number < 3),
        )
        crawl(shelf.library, f"https://docs.example/{number}", html)
    return shelf


def test_what_was_read_comes_first_unless_only_an_unread_page_has_the_words(crawled):
    for query in (
        "autovacuum",
        "dead tuples",
        "about:postgresql>=0.3",
        "lang:en",
        "vacuum sort:recent",
    ):
        assert set(crawled.find(query)[:2]) == {READ, SOURCE}, query
    assert crawled.find("vacuum them knob7 says")[0] == "https://docs.example/7"
    assert set(crawled.find("is:read")) == {READ, SOURCE} and READ not in crawled.find(
        "is:unread vacuum"
    )
    first, second, *_ = crawled.related(SOURCE)
    assert first.url == READ and "not read yet" in second.reasons


def test_the_results_are_those_of_always_asking_again_among_read_pages(shelf, monkeypatch):
    chance, words = random.Random(5), [f"topic{number}x" for number in range(40)]
    for number in range(260):
        is_crawled = number % 3 == 0
        usable = words[:20] if is_crawled else words
        title, text = (" ".join(chance.choices(usable, k=k)) for k in (2, chance.randint(20, 90)))
        url = f"https://site{number}.example/"
        if is_crawled:
            crawl(shelf.library, url, article(title, text))
        else:
            shelf.add(url, title, text, at="2020-01-01T00:00Z")
    queries = [" ".join(chance.sample(words, chance.randint(1, 3))) for _ in range(60)]
    asks, answers = Snapshot.may_crowd_out_read, set()

    def noting(index, page_ids):
        answers.add(answer := asks(index, page_ids))
        return answer

    monkeypatch.setattr(Snapshot, "may_crowd_out_read", noting)
    found = [*map(shelf.find, queries)]
    monkeypatch.setattr(Snapshot, "may_crowd_out_read", lambda *_: True)
    assert found == [*map(shelf.find, queries)]
    assert answers == {True, False}
