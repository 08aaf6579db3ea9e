"""The views say what they are given, and nothing that they are given becomes markup."""

from datetime import UTC, datetime, timedelta, timezone
from html import escape
from urllib.parse import parse_qs, parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from resiliparse.parse.html import HTMLTree

from sour.store import statements
from sour.views import wording
from sour.views.rendering import highlighted
from sour_schema.messages import Tab
from sour_schema.sessions import Session
from sour_schema.views import ManagerView, SidebarSearch, SidebarView
from tests.support import article, until, visit

NOW = datetime(2026, 5, 3, 0, 30, tzinfo=timezone(timedelta(hours=2)))
HOSTILE = "\"'><x-evil onload=alert(1)>&lt;{{7*7}}"
URL = "https://example.org/go?to=https%253A%252F%252Fb.example%252F&x=a+b#/c"


def select(view, selector):
    return list(HTMLTree.parse(view.html).body.query_selector_all(selector))


def view(shelf, **params):
    shelf.settle()
    return shelf.library.answer(ManagerView(params))


def test_hostile_text_stays_text_in_the_sidebar(shelf):
    for url in (URL, "https://b.example/"):
        shelf.add(url, escape(HOSTILE), f"{url} Otters eat urchins, and urchins eat kelp.")
    shelf.settle()
    for request in (SidebarView(URL, f"{HOSTILE} otters urchins kelp"), SidebarSearch(HOSTILE)):
        shown = shelf.library.answer(request)
        assert not select(shown, "x-evil, [onload]")
        assert HOSTILE in HTMLTree.parse(shown.html).body.text


def test_only_web_and_file_urls_become_links(shelf):
    urls = [
        "javascript:alert(1)//https://a",
        "data:text/html,x",
        "chrome://settings",
        "//a.example",
    ]
    session = Session("Old", [Tab(url, "Title") for url in urls])
    shelf.library.edit(lambda: statements.put(shelf.library.db, session))
    shown = view(shelf, view="session", name="Old")
    assert len(select(shown, ".title")) == len(urls)
    assert {link["href"][0] for link in select(shown, "[href]")} == {"?"}


def test_a_url_inside_a_url_survives_the_links_to_its_views(shelf):
    shelf.add(URL, "Otters", "Kelp.")
    (details,) = select(view(shelf, q="otters"), "a.details")
    links = [details, *select(view(shelf, page=URL), ".tabs a, .head a[href^='?']")]
    assert {parse_qs(link["href"][1:])["page"][0] for link in links} == {URL}


def test_a_page_that_is_only_linked_to_says_so_and_cannot_be_forgotten(shelf):
    shelf.add(URL, "Otters", "See <a href=gopher://a.example/>the old menu</a>.")
    shown = view(shelf, page="gopher://a.example/")
    assert "You have not read this page" in shown.html
    assert not select(shown, "[data-action=forgetPage]")


def test_a_page_that_changed_back_has_changed_since_the_last_reading(shelf):
    def said(text, day):
        on = visit(datetime(2026, 5, 3 + day, 12).astimezone())
        shelf.read(URL, article("Otters", text), on)
        (line,) = select(shelf.library.answer(SidebarView(URL, since=on.at)), "#before")
        return " ".join(line.text.split())

    assert "New to your library" in said("They float.", 0)
    assert "Unchanged" in said("They float.", 1)
    assert "It has changed" in said("They dive.", 2)
    assert "3 times before, last on 5 May 2026. It has changed" in said("They float.", 3)


def test_a_hurried_search_has_the_same_hits_and_leaves_its_counts_for_later(shelf):
    shelf.add(URL, "Otters", "Kelp.")
    whole = view(shelf, q="otters")
    hurried = shelf.library.answer(ManagerView({"q": "otters"}, hurried=True))
    assert select(hurried, ".hits")[0].html == select(whole, ".hits")[0].html
    assert select(whole, ".counts") and not select(hurried, ".counts")
    later = [part["id"] for part in select(hurried, "[data-later]")]
    assert later and all(select(whole, f"#{name}:not([data-later])") for name in later)


def test_the_sidebar_shows_facets_that_were_worked_out_once(shelf, monkeypatch):
    shelf.settle()
    appraiser, appraised = shelf.library.classifier.appraiser, []
    appraise = appraiser.appraise
    monkeypatch.setattr(appraiser, "appraise", lambda on: appraised.extend(on) or appraise(on))
    shelf.add(URL, "Chess openings", "In chess a gambit gives a pawn. Chess players know many.")
    terms = until(lambda: select(shelf.library.answer(SidebarView(URL)), ".term"))
    assert terms[0].text == "chess" and len(appraised) == 1


def test_no_address_breaks_a_view(shelf):
    shelf.add(
        URL, "Otters", "See <a href=/kelp>kelp</a> and <a href=https://b.example/>urchins</a>."
    )
    shelf.read("https://bare.example/")
    shelf.settle()
    views = "home search page map subjects compare thesaurus trails trail sessions session settings"
    fields = "q other tab zoom only site start limit version older term find day after id name dead"
    values = ["", "1", "-1", "9" * 30, "0001-01-01", "9999-12-31", HOSTILE, "x" * 20_000, URL]
    values += [
        "otters",
        "changes",
        "links",
        "visits",
        "Part Of",
        "Links here",
        "about:otters>=0.01",
    ]

    @settings(max_examples=300)
    @given(
        st.sampled_from(views.split()),
        st.sampled_from(
            [{}, {"page": URL}, {"page": "https://bare.example/"}, {"page": "https://b.example/"}]
        ),
        st.dictionaries(st.sampled_from(fields.split()), st.sampled_from(values), min_size=4),
    )
    def check(name, page, params):
        shown = shelf.library.answer(ManagerView(params | page | {"view": name}))
        assert len(select(shown, "h1")) == 1
        assert not select(shown, "x-evil")

    check()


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


def test_the_timeline_leads_to_older_trails_until_there_are_none(shelf):
    for day in range(25):
        shelf.read(f"https://a.example/{day}", on=visit(NOW - timedelta(days=day)))
    first = view(shelf, view="trails")
    (older,) = select(first, ".more a")
    rest = view(shelf, **dict(parse_qsl(older["href"][1:])))
    assert [len(select(one, ".day")) for one in (first, rest)] == [20, 5]
    assert [link.text for link in select(rest, ".more a")] == ["Latest trails"]
