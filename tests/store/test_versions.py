"""Visits, and what happens to a page's text as it changes."""

import pytest

from sour.conceptualize.versions import MAX_VERSIONS
from sour.store.visits import MOST_RELOADS
from sour_schema import requests
from tests.support import article, visit

URL = "https://news.example/otters"
STORY = [
    f"Otters hold hands while they sleep, says the {n}th study of the estuary." for n in range(30)
]


def test_a_revisit_adds_a_visit_and_no_version(shelf):
    for at in ("2026-01-01T10:00:00Z", "2026-01-02T10:00:00+02:00"):
        shelf.add(URL, "Otters", *STORY, at=at)
    page = shelf.show(URL)
    assert [at.isoformat() for at in page.visits] == [
        "2026-01-01T10:00:00+00:00",
        "2026-01-02T08:00:00+00:00",
    ]
    assert (len(page.versions), page.modifications, page.inserted_by) == (1, 0, "browser")


def test_changed_text_adds_a_version_and_the_earlier_stays_findable(shelf):
    shelf.add(URL, "Otters", "The walrus came first.")
    shelf.add(URL, "Otters", "The narwhal came later.")
    page = shelf.show(URL)
    assert ("narwhal" in page.text, "walrus" in page.text, page.modifications) == (True, False, 1)
    assert [version.current for version in page.versions] == [False, True]
    assert [hit.snippet for hit in shelf.search("walrus").hits] == ["The walrus came first."]


def test_an_older_text_that_arrives_late_does_not_become_current(shelf):
    shelf.add(URL, "New", "narwhal", at="2026-01-02T00:00:00Z")
    shelf.add(URL, "Old", "walrus", at="2026-01-01T00:00:00Z")
    assert shelf.show(URL).title == "New"
    assert shelf.find("walrus") == [URL]


def test_the_latest_reading_gives_the_text_and_the_links_in_any_order(shelf):
    for month, text in {
        1: '<a href="//old.example">A</a>',
        9: '<a href="//new.example">A</a>',
        5: "B",
    }.items():
        shelf.add(URL, "Otters", text, at=f"2026-0{month}-01T00:00:00Z")
    page = shelf.show(URL)
    assert (page.text, page.links[0].url) == ("Otters\nA", "https://new.example/")


@pytest.mark.parametrize("title", ["Access denied for user root", "Just a Moment (song)"])
def test_a_short_page_titled_like_a_bot_check_is_kept(shelf, title):
    assert shelf.add(URL, title, "A walrus.").outcome == "saved"


def test_a_page_that_grows_during_a_visit_keeps_one_version(shelf):
    seen = visit()
    for sequence, count in enumerate((1, 10, 30)):
        shelf.read(URL, article("Otters", *STORY[:count]), seen, sequence=sequence)
    page = shelf.show(URL)
    assert (len(page.visits), len(page.versions), "29th" in page.text) == (1, 1, True)


def test_a_capture_sent_twice_or_out_of_order_changes_nothing(shelf):
    seen = visit()
    for sequence, text in ((0, "walrus"), (1, "narwhal"), (1, "narwhal"), (0, "walrus")):
        assert shelf.read(URL, article("Otters", text), seen, sequence=sequence).outcome == "saved"
    page = shelf.show(URL)
    assert (len(page.visits), page.text) == (1, "Otters\nnarwhal")


def test_a_clock_does_not_push_out_real_text_or_grow_without_bound(shelf):
    for minute in range(2 * MAX_VERSIONS):
        news = "A walrus was seen." if minute == 3 else "Nothing was seen."
        shelf.add(URL, "Clock", f"It is 10:{minute:02}.", news)
    page = shelf.show(URL)
    assert (len(page.versions), f"10:{minute}" in page.text) == (MAX_VERSIONS, True)
    assert shelf.find("walrus") == [URL]


@pytest.mark.parametrize(
    ("html", "status"),
    [
        (article("Just a moment...", "Checking your browser before you go on."), 200),
        (article("Otters", *STORY[:12], "Subscribe to continue reading."), 200),
        (article("Otters", "Bitte melden Sie sich an, um weiterzulesen.", lang="de"), 200),
        (article("Oops", *STORY[::-1]), 503),
        ("<title>Otters</title><div id=app></div>", 200),
    ],
)
def test_good_text_survives_a_bot_check_a_paywall_or_an_error(shelf, html, status):
    shelf.add(URL, "Otters", *STORY)
    before = shelf.show(URL)
    shelf.read(URL, html, status=status)
    after = shelf.show(URL)
    assert (after.title, after.text, len(after.visits)) == (before.title, before.text, 2)


def test_an_error_page_is_a_visit_without_text(shelf):
    captured = shelf.read(URL, article("Not found", "No such walrus."), status=404)
    assert (captured.outcome, shelf.find("walrus"), shelf.show(URL).text) == (
        "address_only",
        [],
        "",
    )


def test_a_visit_records_how_the_person_came_and_how_long_they_stayed(shelf):
    results, search = "https://duckduckgo.com/?q=sleepy+sea+mammals", visit(how="typed")
    shelf.read(results, article("Results", "Ten blue links."), search)
    seen = visit(how="link", from_visit=search.id)
    shelf.read(URL, article("Otters", *STORY), seen)
    for seconds in (5, 12.5, 7):
        shelf.library.answer(requests.Attend(seen.id, seconds))
    (detail,) = shelf.show(URL).visit_details
    assert (detail.how, detail.from_url, detail.seconds) == ("link", results, 12.5)
    assert detail.search_words == "sleepy sea mammals"
    assert URL in shelf.find("mammals")
    assert shelf.show(results).text == ""


@pytest.mark.parametrize("how", ["reload", "link"])
def test_a_page_that_reloads_itself_does_not_add_visits_without_bound(shelf, how):
    seen = visit(how="typed")
    for _ in range(2 * MOST_RELOADS):
        shelf.read(URL, article("Dashboard", "All is well."), seen)
        shelf.library.answer(requests.Attend(seen.id, 1))
        seen = visit(how=how, from_visit=seen.id)
    details = shelf.show(URL).visit_details
    assert [detail.how for detail in details] == ["typed"] + ["reload"] * MOST_RELOADS
    assert sum(detail.seconds for detail in details) == 2 * MOST_RELOADS
