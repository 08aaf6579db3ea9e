"""When two URLs are one page, and what a URL says of its object."""

from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour import SourError
from sour.conceptualize.urls import canonical_url, site_name
from sour.model.objects import identify
from tests.support import article

A = "https://a.example"
INNER = "https://b.example/p?x=1&y=é#z"
NESTED = [
    f"{A}/go?to={quote(INNER, safe='')}",
    f"{A}/go?to={quote(quote(INNER, safe=''), safe='')}",
    f"{A}/web/2020/{quote(INNER, safe='')}",
    f"{A}/web/2020/https://b.example/p?x=1",
]


@pytest.mark.parametrize(
    "url",
    [
        f"{A}/t.cgi?2172",
        f"{A}/?q=cats",
        f"{A}/?page=2",
        f"{A}/#/a",
        f"{A}/#!b",
        f"{A}/?b=1&a=2",
        f"{A}/?ref=main",
        *NESTED,
    ],
)
def test_what_tells_pages_apart_is_kept(url):
    assert canonical_url(url) == url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (f"{A}/p?utm_source=x#top", f"{A}/p"),
        (f"{A}/p?id=1&fbclid=x&UTM_medium=y", f"{A}/p?id=1"),
        (" HTTPS://A.Example:443/x/../p ", f"{A}/p"),
        ("https://me:p%40ss&@a.example/p", f"{A}/p"),
        (f"{A}/p?a=1&access_token=abc&b=2", f"{A}/p?a=1&b=2"),
        (f"{A}/#/cb?id_token=abc", f"{A}/#/cb"),
        (f"{A}/#/a:~:text=word", f"{A}/#/a"),
        ("https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
    ],
)
def test_what_does_not_is_dropped(url, expected):
    assert canonical_url(url) == expected


@given(
    st.lists(st.sampled_from([*"/?&#=%;:@ a1é", "utm_x", "token", "%3F", "%26", "..", "!", ":~:"]))
)
def test_a_canonical_url_is_its_own_canonical_url(parts):
    once = canonical_url(f"{A}/{''.join(parts)}")
    assert canonical_url(once) == once


def test_a_token_behind_a_token_goes_too():
    token = "9f8e7d6c5b4a39281706f5e4d3c2b1a0"
    assert canonical_url(f"{A}/invite/{token}/{token}") == f"{A}/invite/redacted/redacted"


@pytest.mark.parametrize("host", ["a;jsessionid=1.example", "xoxb-and-other-words.example:81"])
def test_a_host_that_looks_like_a_secret_stays(host):
    assert canonical_url(f"https://{host}/a?token=b") == f"https://{host}/a"


@pytest.mark.parametrize(
    "url", ["example.org", "javascript:alert(1)", "data:,x", "chrome://about", ""]
)
def test_what_is_no_page_is_refused(url):
    with pytest.raises(SourError, match="not a page's URL"):
        canonical_url(url)


@pytest.mark.parametrize(
    ("url", "media_type", "kind", "class_"),
    [
        (f"{A}/a.htm", "", "HTML", "HTTPHTML"),
        (f"{A}/a", "text/html", "HTML", "HTTPHTML"),
        (f"{A}/pdf/2401.01234", "application/pdf", "PDF", "HTTPPDF"),
        (f"{A}/a.xyz", "", "XYZ", "HTTP"),
        (f"{A}/a", "", "", "HTTP"),
        ("file:///notes/a.txt", "", "TXT", "FILETXT"),
        ("gopher://a.example/1", "", "", "GOPHER"),
    ],
)
def test_class_is_scheme_and_known_type(url, media_type, kind, class_):
    identity = identify(url, media_type)
    assert (identity.type, identity.class_) == (kind, class_)


@pytest.mark.parametrize(
    "site", ["Example.org", "*.example.org", "https://example.org:8/", "example.org."]
)
def test_a_site_may_be_written_many_ways(site):
    assert site_name(site) == "example.org"


def test_part_of_a_site_is_not_taken_for_all_of_it():
    with pytest.raises(SourError, match="only part of a site"):
        site_name("example.org/me")


def test_tracking_and_anchors_make_one_page_with_two_visits(shelf):
    for url in (f"{A}/p?utm_source=x#top", f"{A}/p"):
        shelf.add(url, "Otters", "They float.")
    status = shelf.library.status()
    assert (status.pages, status.visits) == (1, 2)


def test_a_canonical_link_to_the_home_page_is_not_believed(shelf):
    for name in "ab":
        shelf.read(
            f"{A}/{name}", article(name, "text", around=f'<link rel="canonical" href="{A}/">')
        )
    assert shelf.library.status().pages == 2


def test_a_url_inside_a_url_survives_storing_linking_and_searching(shelf):
    for url in NESTED:
        shelf.add(url, "Wrapped", "walrus")
    shelf.add("https://c.example/", "Links", *(f'<a href="{url}">go</a>' for url in NESTED))
    assert sorted(shelf.find("walrus")) == sorted(NESTED)
    assert [link.url for link in shelf.show("https://c.example/").links] == NESTED
    for url in NESTED:
        assert shelf.show(url).url == url
        assert shelf.find(f"linksto:{url}") == ["https://c.example/"]
