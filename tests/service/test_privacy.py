"""The host applies the privacy rules again, to every source."""

from datetime import UTC, datetime, timedelta

import pytest

from sour_schema import requests
from sour_schema.exchange import Import
from tests.support import article, files_holding, visit, write_cbl

PROSE = "Zanzibar " + "is a word in this ordinary article about islands and their spices. " * 12
SIGNED_IN = article("Account", PROSE, around='<a href="/logout">Log out</a>')
PRIVATE = {
    "https://mail.google.com/mail/u/0/zanzibar": article("Inbox", PROSE),
    "https://deep.blocked.example/zanzibar": article("Blocked", PROSE),
    "https://shop.example/zanzibar": '<h1>Zanzibar</h1><form><input type="password"></form>',
}


def test_private_pages_leave_no_trace_from_a_browser_or_a_file(shelf, tmp_path):
    shelf.library.answer(requests.SetRule("Blocked.example", "block"))
    for url, html in PRIVATE.items():
        captured = shelf.read(url, html)
        assert captured.outcome == "skipped" and captured.reason
    assert shelf.read("https://app.example/zanzibar", SIGNED_IN, no_store=True).outcome == "skipped"
    path = write_cbl(tmp_path / "in.cbl", *({"url": u, "html": h} for u, h in PRIVATE.items()))
    assert shelf.library.answer(Import([str(path)]), print).skipped == 3
    assert shelf.library.status().pages == 0
    assert files_holding(shelf.home.root, "anzibar") == []


def test_allowing_a_site_keeps_what_was_skipped(shelf):
    shelf.library.answer(requests.SetRule("app.example", "allow"))
    assert shelf.read("https://app.example/", SIGNED_IN, no_store=True).outcome == "saved"
    shelf.library.answer(requests.SetRule("app.example", None))
    assert shelf.read("https://app.example/b", SIGNED_IN, no_store=True).outcome == "skipped"


def test_a_site_can_be_kept_without_its_text(shelf):
    shelf.library.answer(requests.SetRule("a.example", "address_only"))
    assert shelf.add("https://a.example/spices", "Zanzibar", PROSE).outcome == "address_only"
    assert shelf.find("spices") == ["https://a.example/spices"]
    assert files_holding(shelf.home.root, "anzibar") == []


@pytest.mark.parametrize("url", PRIVATE)
def test_a_private_frame_is_dropped_and_its_page_kept(shelf, url):
    shelf.library.answer(requests.SetRule("blocked.example", "block"))
    frames = [requests.Frame(url, PRIVATE[url]), requests.Frame("about:srcdoc", "<p>Walrus</p>")]
    shelf.read("https://a.example/", article("Otters", "They float."), frames=frames)
    assert shelf.find("walrus") == ["https://a.example/"]
    assert files_holding(shelf.home.root, "anzibar") == []


def test_a_pause_holds_across_restarts_but_keeps_what_was_read_before_it(shelf):
    shelf.library.answer(requests.SetPaused(True))
    shelf.reopen()
    assert shelf.add("https://a.example/", "During", "x").reason == "capture is paused"
    earlier = visit(datetime.now(UTC) - timedelta(minutes=5))
    assert shelf.read("https://b.example/", article("Before", "x"), earlier).outcome == "saved"
    shelf.library.answer(requests.SetPaused(False))
    assert shelf.add("https://a.example/", "After", "x").outcome == "saved"
