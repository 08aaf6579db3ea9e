"""The views say what they are given, and nothing that they are given becomes markup."""

from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import parse_qs

import pytest
from hypothesis import given
from hypothesis import strategies as st
from resiliparse.parse.html import HTMLTree

from sour.views import manager, sidebar, wording
from sour.views.rendering import highlighted
from sour_schema import results as r

NOW = datetime(2026, 5, 3, 0, 30, tzinfo=timezone(timedelta(hours=2)))
HOSTILE = "\"'><x-evil onload=alert(1)>&lt;{{7*7}}"


def select(view, selector):
    return list(HTMLTree.parse(view.html).body.query_selector_all(selector))


def every_view(text, url):
    hit = r.Hit(url, text, text, 1.0, [(1, 6)], url, NOW)
    profile = r.Profile(
        *(url, text, text, text, [text], text, text, text, text),
        inserted_by=text,
        inserted_at=NOW,
        visit_details=[
            r.VisitDetail(NOW, "link", url, None, 75),
            r.VisitDetail(NOW, "search", None, text, 0),
        ],
        versions=[r.Version(NOW, text, False), r.Version(NOW, text, True)],
        facets={text: [r.FacetValue(text, 0.5)]},
        links=[r.Reference(text, url)],
        members=[r.Reference(text, url)],
        linked_from=[url],
    )
    status = r.Status(1, 1, text, text, 1, [text], True, text, 0, 0, [text])
    related = [r.RelatedPage(url, text, 1.0, [text])] * 2
    return [
        manager.home([hit], status, NOW),
        manager.results(text, r.Results([hit], text), NOW, more=None),
        manager.results(text, r.Results([]), NOW, more=None),
        manager.profile(profile, NOW),
        manager.rules(r.Rules(False, {text: "block"})),
        manager.problem(text),
        sidebar.related_pages(related, title=text, selection=""),
        sidebar.related_pages(related, title="", selection=text),
    ]


def test_hostile_text_stays_text_in_every_view():
    for view in every_view(HOSTILE, f"https://example.org/{HOSTILE}"):
        assert not select(view, "x-evil, [onload]")
        assert HOSTILE in HTMLTree.parse(view.html).body.text


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)//https://a", "data:text/html,x", "chrome://settings", "//a.example"],
)
def test_only_web_and_file_urls_become_links(url):
    links = [link for view in every_view("Title", url) for link in select(view, "[href]")]
    assert {link["href"][0] for link in links} == {"?"}


def test_a_url_inside_a_url_survives_the_link_to_its_profile():
    url = "https://example.org/go?to=https%253A%252F%252Fb.example%252F&x=a+b#/c"
    (link,) = select(every_view("Title", url)[1], "a.details")
    assert parse_qs(link["href"][1:]) == {"page": [url]}


def test_a_page_that_is_only_linked_to_says_so_and_cannot_be_forgotten():
    view = manager.profile(r.Profile("gopher://a/", "a", "", "GOPHER", []), NOW)
    assert "You have not read this page" in view.html
    assert not select(view, "button, details")


def test_highlights_count_code_points_and_may_overlap():
    marked = highlighted("🦦 a<b c", [(4, 5), (2, 5), (6, 7)])
    assert marked == "🦦 <mark>a&lt;b</mark> <mark>c</mark>"


@given(st.text(), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20))))
def test_highlighting_keeps_the_text_whole(text, spans):
    bare = str(highlighted(text, spans)).replace("<mark>", "").replace("</mark>", "")
    assert bare == highlighted(text, [])


@pytest.mark.parametrize(
    ("moment", "words"),
    [
        (datetime(2026, 5, 2, 22, 5, tzinfo=UTC), "00:05"),
        (datetime(2026, 5, 2, 21, 5, tzinfo=UTC), "Yesterday"),
        (datetime(2026, 1, 9, tzinfo=UTC), "9 Jan"),
        (datetime(2025, 5, 3, tzinfo=UTC), "3 May 2025"),
    ],
)
def test_a_day_is_told_in_the_readers_time_zone(moment, words):
    assert wording.day(moment, NOW) == words


@pytest.mark.parametrize(
    ("seconds", "words"), [(0, ""), (42, "42 s"), (130, "2 min"), (3900, "1 h 5 min")]
)
def test_time_in_front_is_rounded(seconds, words):
    assert wording.duration(seconds) == words


def test_a_shown_address_is_readable_and_cannot_turn_round():
    assert (
        wording.short_url("https://www.example.org/caf%C3%A9%E2%80%AEfdp/") == "example.org/caféfdp"
    )
