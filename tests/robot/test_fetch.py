"""Filling in the text of bare addresses."""

import pytest

from sour import SourError
from sour.robot.addresses import is_action
from sour_schema.requests import Capture
from sour_schema.robot import Crawl, Fetch
from tests.robot.web import PUBLIC, moved, page
from tests.support import visit

ACTIONS = """/logout /users/sign_out /Account/LogOff /logout.html /index.php?action=logout /unsubscribe/abc
/u?unsub=1 /email/confirm/9f /confirm-email?id=1 /users/confirmation?x=1 /verify.php?id=3 /opt-out
/password/reset/abc /posts/7/delete /item?do=delete /x?token=1 /#/signout /list/unsubscribe.html?u=1"""
PAGES = """/ /blog/how-to-confirm-a-booking /docs/sql-delete.html /search?q=logout /wiki/Deletion
/docs/verify-backup.html /catalogue/outdoor /blog/why-nobody-wants-to-unsubscribe /t.cgi?2172"""


@pytest.mark.parametrize(("paths", "verdict"), [(ACTIONS, True), (PAGES, False)])
def test_actions_are_told_from_pages_about_them(paths, verdict):
    assert [p for p in paths.split() if is_action(f"https://site.test{p}") != verdict] == []


def test_it_fills_in_text_and_keeps_dates_and_follows_no_link_or_action(web, shelf):
    pages = {
        "/a": page("Walrus", "/linked"),
        "/old": moved("/new"),
        "/new": page("Narwhal"),
        "/mail": moved("/unsubscribe?u=1"),
        "/gone/post": moved("/"),
        "/": page("Home"),
    }
    site = web.serve(pages)
    for path in ("/a", "/old", "/mail", "/logout", "/dead", "/gone/post"):
        shelf.read(site.url + path, on=visit("2019-05-01T10:00:00Z"))
    shelf.add(f"{site.url}/read", "Read", "It has its text.")
    before = shelf.library.db.rows("select url, inserted_at, last_read, visit_count from pages")
    done = shelf.library.answer(Fetch())
    assert (done.added, done.skipped, done.failed) == (2, 3, 1)
    assert shelf.find("walrus") + shelf.find("narwhal") == [f"{site.url}/a", f"{site.url}/old"]
    assert (
        shelf.library.db.rows("select url, inserted_at, last_read, visit_count from pages")
        == before
    )
    assert not {"/logout", "/unsubscribe?u=1", "/linked", "/read"} & set(site.paths)
    assert shelf.library.answer(Fetch([f"{site.url}/logout"])).skipped == 1


def test_an_old_name_that_now_leads_inwards_is_fetched_only_when_named(web, shelf):
    inside = web.serve({"/": page("Router")}, "expired.test", "10.0.0.5")
    outside = web.serve({"/": page("Open")}, "outside.test", PUBLIC)
    for site in (inside, outside):
        shelf.read(site.url)
    done = shelf.library.answer(Fetch(delay=0))
    assert (done.added, done.failed, inside.asked) == (1, 1, [])
    assert shelf.library.answer(Fetch([inside.url])).added == 1


def test_the_browser_is_not_sent_where_a_public_page_redirects_inwards(web, shelf):
    inner = web.serve({"*": page("Inner")}, "inner.test", "127.0.0.1")
    outer = web.serve({}, "outside.test", PUBLIC)
    start, loaded = web.serve({}).url + "/", []

    def stopped_short(url):
        loaded.append(url)
        return Capture(outer.url if url == start else inner.url, visit())

    shelf.library.read_in_browser = stopped_short
    with pytest.raises(SourError, match="not a public address"):
        shelf.library.answer(Crawl(start, delay=0, browser=True))
    assert loaded == [start, f"{outer.url}/"] and not inner.asked
