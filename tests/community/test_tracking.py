"""Updates of tracked URLs."""

import pytest

from sour.model.errors import SourError
from sour_schema.collections import AddSources, RefreshCollection
from sour_schema.conversations import CheckTracked, ListTracked, ListUpdates, MarkUpdatesRead, Track
from tests.support import article, files_holding, visit

URL = "https://zebrafinch.example.org/post"
LINK = f'Others disagree. I liked <a href="{URL}">this post</a> a lot.'


def news(shelf, **options):
    return [(one.kind, one.url, one.detail) for one in shelf.library.answer(ListUpdates(**options))]


def test_only_a_source_that_comes_later_is_an_update_and_only_once(shelf):
    shelf.add("https://old.example.net/", "Old", LINK)
    assert shelf.library.answer(Track(f"{URL}?utm_source=x")) == URL
    assert news(shelf) == []
    shelf.add("https://new.example.net/", "New", LINK)
    assert news(shelf) == [("source", "https://new.example.net/", "I liked this post a lot.")]
    assert [(t.sources, t.unread) for t in shelf.library.answer(ListTracked())] == [(2, 1)]
    assert shelf.library.answer(MarkUpdatesRead()) == 1
    shelf.add("https://new.example.net/", "New", LINK, "With a postscript.")
    shelf.reopen()
    assert (news(shelf), len(news(shelf, with_read=True))) == ([], 1)


def test_a_change_to_the_text_is_an_update_but_a_first_reading_or_a_new_menu_is_not(shelf):
    shelf.library.answer(Track(URL))
    text = "The finches sang all through the morning in the long aviary. " * 8
    shelf.add(URL, "Post", text)
    assert news(shelf) == []
    shelf.read(URL, article("Post", text) + '<aside class="sidebar">Buy seed today</aside>')
    assert news(shelf) == []
    shelf.add(URL, "Post", text, "Correction: it was the evening.")
    assert news(shelf) == [("change", URL, "Correction: it was the evening.")]


def test_forgetting_a_reading_takes_its_update_and_makes_no_other(shelf):
    shelf.add(URL, "Post", "First words.", at="2026-01-01T10:00Z")
    shelf.library.answer(Track(URL))
    shelf.add(URL, "Post", "Regrettable words.", at="2026-02-01T10:00Z")
    assert len(news(shelf)) == 1
    shelf.forget(URL, since="2026-01-15")
    assert news(shelf, with_read=True) == []


def test_a_short_link_is_tracked_as_the_page_that_it_leads_to(shelf):
    short = "https://short.example.com/x"
    shelf.library.answer(Track(short))
    shelf.read(URL, article("Post", "Words."), visit(via=[short]))
    shelf.add("https://new.example.net/", "New", LINK)
    assert len(news(shelf, url=URL)) == 1
    shelf.library.answer(Track(URL, stop=True))
    assert (shelf.library.answer(ListTracked()), news(shelf, with_read=True)) == ([], [])


def test_forgetting_reaches_sources_and_tracked_urls(shelf, home):
    shelf.library.answer(Track(URL))
    shelf.add("https://new.example.net/", "New", LINK)
    assert len(news(shelf)) == 1
    shelf.forget("https://new.example.net/")
    assert news(shelf) == []
    shelf.forget(site="zebrafinch.example.org")
    assert shelf.library.answer(ListTracked()) == []
    assert files_holding(home.root, "zebrafinch") == []


def test_a_private_site_is_not_tracked_and_stopping_what_is_not_tracked_says_so(shelf):
    with pytest.raises(SourError, match="private"):
        shelf.library.answer(Track("https://mail.google.com/mail/u/0/"))
    with pytest.raises(SourError, match="is not tracked"):
        shelf.library.answer(Track(URL, stop=True))


def test_a_feed_brings_sources_and_a_check_finds_a_change_and_says_what_failed(web, shelf):
    site = web.serve({"/": article("Post", "First words.")})
    for url in (f"{site.url}/", f"{site.url}/missing"):
        shelf.library.answer(Track(url))
    assert site.paths == []
    assert [*shelf.library.answer(CheckTracked()).problems] == [f"{site.url}/missing"]
    site.pages["/"] = article("Post", "First words.", "Second thoughts.")
    shelf.library.answer(CheckTracked())
    blog = web.serve({"/reply": article("Reply", LINK.replace(URL, site.url))})
    feed = f"<rss><channel><item><link>{blog.url}/reply</link></item></channel></rss>"
    blog.pages["/feed"] = (200, {"Content-Type": "application/rss+xml"}, feed)
    shelf.library.answer(AddSources("Blogs", [f"{blog.url}/feed"], "feed"))
    shelf.library.answer(RefreshCollection("Blogs"))
    assert news(shelf) == [
        ("source", f"{blog.url}/reply", "I liked this post a lot."),
        ("change", f"{site.url}/", "Second thoughts."),
    ]
