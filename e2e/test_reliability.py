"""Nothing that was read is lost, and trouble is said aloud."""

import contextlib
import json
from datetime import UTC, datetime

import psutil
import pytest
from playwright.sync_api import expect

from bench.kills import faults, run_kills
from e2e.driver.chromium import Chromium
from e2e.driver.waiting import until
from e2e.pages import article, pdf


def cut_off(browser):
    until(lambda: browser.sour.report("status")["browsers"])
    browser.registration.withdraw()
    browser.kill_relay()


def test_pages_read_while_the_host_is_down_arrive_once_with_their_times(own_chromium, web, site):
    browser, sour = own_chromium.start(), own_chromium.sour
    cut_off(browser)
    sour.stop()
    spans = {}
    for number in range(5):
        page, before = browser.context.new_page(), datetime.now(UTC)
        page.goto(url := web.serve(f"{site}/{number}", article(f"outage{number}")))
        browser.wait_for_toolbar(page, f"{number + 1} page")
        spans[url] = (before, datetime.now(UTC))
    assert browser.toolbar(page)["badge"] == "!"
    manager = browser.manager()
    expect(manager.warning).to_contain_text("sour setup")
    expect(manager.page.locator("#failure")).to_contain_text("once the host answers")
    assert manager.violations() == []
    browser.close()
    browser.registration.restore()
    browser.start()
    for url, (before, after) in spans.items():
        (at,) = until(lambda url=url: sour.stored(url)).visits
        assert before.replace(microsecond=0) <= at <= after
    assert sour.report("status")["pages"] == 5


def test_blocking_works_while_the_host_is_down(own_chromium, web, site):
    browser = own_chromium.start()
    sidebar = browser.sidebar()
    cut_off(browser)
    page = browser.read(web.serve(f"{site}/", article("second thoughts")), "1 page waiting")
    sidebar.choose("Block this site")
    browser.wait_for_toolbar(page, "Not kept: you blocked this site")
    browser.registration.restore()
    browser.read(web.serve("http://elsewhere.example/", article("moving on")))
    expect(sidebar.warning).to_be_empty()
    assert browser.sour.stored(page.url) is None
    assert browser.sour.connect().rules().sites == {site.removeprefix("http://"): "block"}


def test_a_full_queue_is_announced(own_chromium, web, site):
    own_chromium.registration.withdraw()
    browser = own_chromium.start()
    large = pdf("Atlas", "Maps.").ljust(25_000_000)
    for number, verdict in enumerate(
        ["1 page", "2 pages", "3 pages", "the queue for the host is full"]
    ):
        url = web.serve(f"{site}/{number}", large, media_type="application/pdf", cache="max-age=60")
        browser.read(url, verdict).close()
    manager = browser.manager()
    expect(manager.warning).to_contain_text("1 capture lost")
    manager.press("Dismiss")
    expect(manager.warning).not_to_contain_text("lost")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs another process's limits")
def test_a_full_disk_is_announced_and_capture_resumes(own_chromium, web, site):
    browser, sour = own_chromium.start(), own_chromium.sour
    browser.read(earlier := web.serve(f"{site}/earlier", article("plenty")))
    daemon = psutil.Process(sour.report("status")["pid"])
    soft, hard = daemon.rlimit(psutil.RLIMIT_FSIZE)
    daemon.rlimit(psutil.RLIMIT_FSIZE, (1, hard))
    page = browser.read(web.serve(f"{site}/later", article("scarcity")), "1 page waiting")
    assert "disk" in browser.toolbar(page)["title"]
    daemon.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
    until(lambda: browser.toolbar(page) == {"title": "SOUR: Saved", "badge": ""})
    assert "plenty" in sour.text_of(earlier)
    assert len(sour.stored(page.url).visits) == 1


@pytest.mark.parametrize(("version", "stale"), [("0.0.1", "extension"), ("99.0.0", "host")])
def test_mismatched_versions_say_which_to_update(own_chromium, web, site, version, stale):
    manifest = own_chromium.sour.home.extension / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": version}))
    browser = own_chromium.start()
    page = browser.read(web.serve(f"{site}/", article("mismatch")), "1 page waiting")
    assert stale in browser.toolbar(page)["title"]
    assert browser.sour.stored(page.url) is None


def test_two_browsers_and_the_terminal_share_one_library(own_chromium, playwright, web, site):
    first, sour = own_chromium.start(), own_chromium.sour
    with contextlib.closing(Chromium(playwright, sour, web, "second")) as second:
        second.start()
        watching = second.manager(q="shared")
        first.read(web.serve(f"{site}/1", article("shared tools")))
        watching.wait_for_titles("shared tools")
        second.read(web.serve(f"{site}/2", article("shared meals")))
        until(lambda: len(sour.report("search", "shared")) == 2)
        assert len(sour.report("status")["browsers"]) == 2


def test_every_acknowledged_page_survives_random_kills_once(own_chromium, web):
    owed = run_kills(own_chromium.start(), web, kills=6)
    assert faults(own_chromium.sour, owed) == []
