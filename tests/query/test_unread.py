"""Pages that were only crawled never drown out those that were read."""

import pytest

from sour.service import capturing
from sour_schema.requests import Capture
from tests.support import article, visit

READ, SOURCE = "https://blog.example/mine", "https://notes.example/source"
TEXT = "A vacuum in PostgreSQL reclaims dead tuples, and autovacuum workers freeze old rows."
BLOAT = "Bloat swells busy heap tables, and wraparound threatens neglected clusters."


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
    library = shelf.library
    for number in range(130):
        html = article(
            f"PostgreSQL vacuum, part {number}",
            TEXT,
            f"Dead tuples w{number}a w{number}b w{number}c: vacuum them, knob{number} says.",
            BLOAT * (number < 3),
        )
        page = capturing.examine(
            Capture(f"https://docs.example/{number}", visit(), html), {}, library.reader
        )
        library.edit(lambda page=page: capturing.keep(library.db, page, "robot", read=False))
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
