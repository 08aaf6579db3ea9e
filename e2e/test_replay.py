"""Sessions, and both kinds of replay."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from e2e.driver.reading import read
from e2e.driver.waiting import until
from e2e.pages import article
from tests.support import files_holding


@pytest.fixture
def stops(web, site):
    return [web.serve(f"{site}/{name}", article(name)) for name in ("docks", "locks", "weirs")]


def wait_for_front(browser, url):
    until(lambda: browser.tabs(active=True)[0]["url"], url.__eq__)


def test_a_session_is_saved_reordered_edited_renamed_opened_and_deleted(chromium, sour, stops):
    for url in stops:
        chromium.read(url).close()
    until(lambda: sour.found("weirs"))
    manager = chromium.manager(q=f"site:{stops[0].split('/')[2]} sort:oldest")
    manager.press("Save…")
    manager.give("Canals & rivers")
    expect(manager.remark).to_contain_text("Saved")
    manager.keys("g", "s", "j", "Enter", "j", "J")
    until(manager.titles, ["locks", "docks", "weirs"].__eq__)
    manager.row("weirs").drag_to(manager.row("locks"))
    until(manager.titles, ["weirs", "locks", "docks"].__eq__)
    manager.row("locks").get_by_label("Remove").click()
    until(manager.titles, ["weirs", "docks"].__eq__)
    manager.press("Undo")
    until(manager.titles, ["weirs", "locks", "docks"].__eq__)
    manager.choose("Rename…")
    manager.give("Water #1")
    expect(manager.main.locator("h1")).to_have_text("Water #1")
    sour.run("replay", "--session", "water #1")
    assert chromium.group(3)[0] == "Water #1"
    until(lambda: [tab["title"] for tab in chromium.group(3)[1]] == ["weirs", "locks", "docks"])
    manager.page.bring_to_front()
    manager.choose("Delete…")
    manager.answer("Delete")
    expect(manager.main).to_contain_text("No sessions yet")


def test_a_saved_window_has_the_real_urls_of_placeholders_and_no_private_page(
    chromium, sidebar, sour, web, stops
):
    chromium.read(web.serve("http://webmail.club.example/inbox", article("letters")), "Not kept")
    sour.run("replay", *stops)
    assert "/replay/index.html" in str(chromium.group(3)[1][-1])
    sidebar.choose("Save this window…")
    sidebar.give("Window")
    expect(sidebar.remark).to_have_text("Saved to “Window”, without 1 private page.")
    assert [tab["url"] for tab in sour.report("sessions", "show", "Window")["tabs"]] == stops


def test_pages_are_stepped_through_in_one_tab(chromium, sidebar, sour, stops):
    before = len(chromium.tabs())
    sour.run("replay", "--step", *stops)
    expect(sidebar.replay).to_contain_text("1 of 3")
    sidebar.press("Next")
    wait_for_front(chromium, stops[1])
    chromium.worker.evaluate("chrome.commands.onCommand.dispatch('next')")
    wait_for_front(chromium, stops[2])
    expect(sidebar.replay.get_by_role("button", name="Next")).to_be_disabled()
    sidebar.press("Previous")
    wait_for_front(chromium, stops[1])
    expect(sidebar.replay).to_contain_text("2 of 3")
    assert len(chromium.tabs()) == before + 1
    assert sidebar.violations() == []
    sidebar.press("Cancel")
    expect(sidebar.replay).to_have_count(0)


def test_the_timer_steps_on_until_it_is_paused_and_closing_the_tab_ends_it(
    chromium, sidebar, sour, stops
):
    sour.run("replay", "--seconds", "2", *stops)
    expect(sidebar.replay).to_contain_text("2 of 3")
    sidebar.press("Pause timer")
    sidebar.page.wait_for_timeout(2500)
    assert chromium.tabs(active=True)[0]["url"] == stops[1]
    sidebar.press("Play")
    wait_for_front(chromium, stops[2])
    chromium.close_tabs()
    expect(sidebar.replay).to_have_count(0)


def test_a_page_forgotten_during_a_replay_is_passed_over(chromium, sidebar, sour, stops):
    chromium.read(stops[1]).close()
    sour.run("replay", "--step", *stops)
    expect(sidebar.replay).to_contain_text("Next: locks")
    sour.run("forget", stops[1], "--yes")
    expect(sidebar.replay).to_contain_text("1 of 2")
    sidebar.press("Next")
    wait_for_front(chromium, stops[2])
    sidebar.press("Done")


def test_a_group_shows_its_progress_and_can_be_cancelled(chromium, sidebar, sour, site):
    with sour.connect() as library:
        library.save_session("Long", [f"{site}/{n}" for n in range(600)])
    chromium.manager(view="session", name="Long").press("Open all")
    expect(sidebar.replay).to_contain_text("of 600")
    sidebar.replay.get_by_role("button", name="Cancel").dispatch_event("click")
    expect(sidebar.replay).to_have_count(0)
    until(lambda: chromium.worker.evaluate("chrome.tabGroups.query({title: 'Long'})"))
    assert len(chromium.tabs()) < 300


@pytest.mark.parametrize("death", ["404", "refused"])
def test_a_dead_link_shows_its_saved_text(chromium, sour, web, site, stops, death):
    url = f"{site}/gone" if death == "404" else site.replace("http", "https") + "/gone"
    web.serve(url, article("Not found"), status=404)
    with sour.connect() as library:
        read(library, url, article("ferries"), datetime.now(UTC))
    sour.run("replay", stops[0], url)
    chromium.worker.evaluate(
        "id => chrome.tabs.update(id, {active: true})", chromium.group(2)[1][1]["id"]
    )
    (page,) = until(
        lambda: chromium.tabs() and [p for p in chromium.context.pages if "dead=" in p.url]
    )
    expect(page.locator("#dead")).to_contain_text("This page did not load")
    expect(page.locator(".reader")).to_contain_text("Note 1 on ferries")


def test_a_trail_is_drawn_as_it_was_walked_and_resumed_where_it_was_left(chromium, sour, web, site):
    links = "<a href=/moss>Moss</a> <a href=/ferns>Ferns</a>"
    for name in ("moss", "ferns"):
        web.serve(f"{site}/{name}", article(name))
    page = chromium.read(web.serve(f"{site}/", article("woods", links)))
    for move, path in (
        ("links[0].click()", "moss"),
        ("defaultView.history.back()", ""),
        ("links[1].click()", "ferns"),
    ):
        page.evaluate(f"document.{move}")
        wait_for_front(chromium, url := f"{site}/{path}")
        visits = 1 if path else 2
        until(partial(sour.stored, url), lambda found, n=visits: found and len(found.visits) == n)
    manager = chromium.manager(view="trails")
    trail = manager.main.locator(".trail", has_text="ferns")
    expect(trail.locator(".title")).to_have_text(["woods", "moss", "ferns"])
    assert [row.get_attribute("data-lane") for row in trail.locator("li").all()] == ["0", "1", "1"]
    trail.get_by_role("button", name="Resume").click()
    assert [tab["active"] for tab in chromium.group(3)[1]] == [False, False, True]


def test_a_replay_goes_on_after_a_restart_without_what_was_forgotten(own_chromium, web, stops):
    browser, sour = own_chromium.start(), own_chromium.sour
    secret = "http://zebrafinch.example/nest"
    with sour.connect() as library:
        read(library, secret, article("nests"), datetime.now(UTC) - timedelta(days=1))
    sour.run("replay", "--step", stops[0], stops[1], secret, stops[2])
    browser.worker.evaluate("chrome.commands.onCommand.dispatch('next')")
    wait_for_front(browser, stops[1])
    browser.close()
    sour.run("forget", secret, "--yes")
    assert files_holding(browser.profile, "zebrafinch") == []
    assert files_holding(sour.home.root, "zebrafinch") == []
    browser.start()
    until(lambda: browser.tabs(url=stops[1]))
    sidebar = browser.sidebar()
    expect(sidebar.replay).to_contain_text("2 of 3")
    sidebar.press("Next")
    wait_for_front(browser, stops[2])


def test_a_group_that_a_crash_cut_off_is_opened_to_its_end(own_chromium, site):
    browser, urls = own_chromium.start(), [f"{site}/{n}" for n in range(40)]
    with browser.sour.connect() as library:
        library.save_session("Long", urls)
    manager = browser.manager(view="session", name="Long")
    # The tenth tab never opens, as if the browser had died just then.
    browser.worker.evaluate(
        """() => {
          const {create} = chrome.tabs;
          let count = 0;
          chrome.tabs.create = (tab) => ++count < 10 ? create(tab) : new Promise(() => {});
        }"""
    )
    manager.press("Open all")
    expect(manager.replay).to_contain_text("Opened 9 of 40")
    browser.close()
    browser.start()
    until(lambda: [tab["title"] for tab in browser.group(31)[1]] == urls[9:])
