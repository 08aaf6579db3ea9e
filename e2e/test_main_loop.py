"""Browse, see what relates, search, and replay."""

import json

import pytest
from playwright.sync_api import expect

from e2e.driver.waiting import until
from e2e.pages import TOPICS, article, document, prose, topic_url

OTTERS, URCHINS, KELP, STARTER, LOAF, HARPSICHORD = TOPICS
HOSTILE = "<img src=x onerror=alert(1)> & </url> \"quoted\" 'zugzwang'"


@pytest.fixture(scope="module", autouse=True)
def reading(module_chromium, sour, web):
    for title in TOPICS:
        module_chromium.read(web.serve(topic_url(title), article(title))).close()
    until(lambda: sour.found("harpsichord"))


def test_the_first_start_opens_a_connected_welcome_page(own_chromium):
    browser = own_chromium.start()
    until(lambda: browser.tabs(title="Welcome*", active=True))
    (welcome,) = until(lambda: browser.tabs() and browser.context.pages[1:])
    expect(welcome.locator("#connected")).to_contain_text("Connected")


def test_the_side_panel_follows_the_active_tab(chromium, sidebar):
    otters = chromium.read(topic_url(OTTERS))
    sidebar.wait_for_titles(URCHINS, KELP)
    expect(sidebar.row(KELP).locator(".reasons")).to_contain_text("about")
    chromium.read(topic_url(LOAF))
    sidebar.wait_for_titles(STARTER)
    otters.bring_to_front()
    sidebar.wait_for_titles(URCHINS, KELP)


def test_the_side_panel_shows_nothing_rather_than_noise(chromium, sidebar):
    chromium.read(topic_url(HARPSICHORD))
    expect(sidebar.main.locator(".empty")).to_have_text(
        "Nothing you have read relates to this page."
    )
    chromium.open("chrome://version")
    expect(sidebar.state).to_have_text("Not kept: it is not a web page")
    expect(sidebar.page.locator("main")).to_be_empty()


def test_selected_text_is_related_but_a_draft_is_not(chromium, sidebar, web, site):
    extra = "<q>sourdough starter, flour and wild yeast</q><textarea>unsent resignation</textarea>"
    page = chromium.read(web.serve(f"{site}/", article("errands", extra)))
    page.locator("q").select_text()
    until(sidebar.titles, lambda titles: STARTER in titles)
    page.locator("textarea").select_text()
    expect(sidebar.page.locator("blockquote")).to_have_count(0)
    assert "resignation" not in chromium.registration.sent()


def test_not_related_is_remembered_and_can_be_undone(chromium, sidebar, sour):
    chromium.read(topic_url(OTTERS))
    sidebar.row(KELP).get_by_role("button", name="Not related").click()
    sidebar.wait_for_titles(URCHINS)
    assert [page["title"] for page in sour.report("related", topic_url(OTTERS))] == [URCHINS]
    sidebar.press("Undo")
    sidebar.wait_for_titles(URCHINS, KELP)


def test_the_side_panel_opens_all_that_it_lists(chromium, sidebar):
    chromium.read(topic_url(OTTERS))
    sidebar.wait_for_titles(URCHINS, KELP)
    listed = sidebar.titles()
    sidebar.press("Open all")
    assert chromium.group(2)[0] == OTTERS
    until(lambda: [tab["title"] for tab in chromium.group(2)[1]] == listed)


def test_the_manager_searches_as_one_types(chromium):
    manager = chromium.manager()
    manager.type("temperam")
    assert manager.titles() == [HARPSICHORD]
    expect(manager.row(HARPSICHORD).locator("mark")).to_have_text("temperament")
    link = manager.row(HARPSICHORD).locator(".title").get_attribute("href")
    assert link.startswith(topic_url(HARPSICHORD) + "#:~:text=")


def test_a_correction_is_shown_and_a_bad_filter_is_named(chromium):
    expect(chromium.manager(q="harpsihcord").page.locator("#correction")).to_contain_text(
        "harpsichord"
    )
    expect(chromium.manager(q="kelp after:whenever").main).to_contain_text("whenever")


def test_a_result_opens_scrolled_to_its_passage(chromium, sour, web, site):
    body = f"{prose('filler', 200)}<p id=goal>The quokka smiles at every passing tourist.</p>"
    chromium.read(web.serve(f"{site}/", document("Far down", body))).close()
    until(lambda: sour.found("quokka"))
    manager = chromium.manager(q="quokka")
    with chromium.context.expect_page() as opened:
        manager.row("Far down").locator(".title").click()
    expect(opened.value.locator("#goal")).to_be_in_viewport()


def test_a_profile_is_one_step_from_a_search_and_back(chromium):
    manager = chromium.manager()
    manager.type("harpsichord")
    manager.row(HARPSICHORD).get_by_text("Details").click()
    for words in (HARPSICHORD, "HTTPHTML", "Visits", TOPICS[HARPSICHORD]):
        expect(manager.main).to_contain_text(words)
    manager.page.go_back()
    manager.page.reload()
    manager.wait_for_titles(HARPSICHORD)
    expect(manager.search_box).to_have_value("harpsichord")
    manager.page.go_back()
    expect(manager.main).to_contain_text("Read lately")


def test_selected_results_open_as_a_group_with_only_the_first_loading(chromium, web):
    manager = chromium.manager()
    manager.type("kelp")
    first, _, last = manager.titles()
    for key in ("ArrowDown", "x", "j", "j", "x"):
        manager.page.keyboard.press(key)
    web.requests.clear()
    manager.press("Open as tabs")
    title, tabs = chromium.group(2)
    until(lambda: [tab["title"] for tab in chromium.group(2)[1]] == [first, last])
    assert (title, [tab["active"] for tab in tabs]) == ("kelp", [True, False])
    assert topic_url(last) not in web.requests
    chromium.worker.evaluate("id => chrome.tabs.update(id, {active: true})", tabs[1]["id"])
    until(lambda: chromium.tabs(active=True)[0]["url"] == topic_url(last))


def test_a_replay_from_the_terminal_opens_in_the_browser(chromium, sour):
    expected = [hit["title"] for hit in sour.report("search", "sourdough")]
    sour.run("replay", "--query", "sourdough")
    assert {STARTER, LOAF} <= set(expected)
    until(lambda: [tab["title"] for tab in chromium.group(len(expected))[1]] == expected)


def test_hostile_titles_stay_text_everywhere(chromium, sour, web, site):
    chromium.read(url := web.serve(f"{site}/", article(HOSTILE)))
    until(lambda: sour.found("zugzwang"))
    for params in ({"q": "zugzwang"}, {"page": url}, {}):
        manager = chromium.manager(**params)
        expect(manager.main).to_contain_text(HOSTILE)
        assert manager.main.locator("img[src=x]").count() == 0
    (suggestion,) = chromium.worker.evaluate(
        "new Promise(suggest => chrome.omnibox.onInputChanged.dispatch('zugzw', suggest))"
    )
    as_xml = "xml => new DOMParser().parseFromString(xml, 'text/xml').documentElement.textContent"
    assert manager.page.evaluate(as_xml, f"<d>{suggestion['description']}</d>").startswith(HOSTILE)


def test_the_address_bar_suggests_pages_and_opens_them(chromium):
    omnibox = "chrome.omnibox"
    suggestions = chromium.worker.evaluate(
        f"new Promise(suggest => {omnibox}.onInputChanged.dispatch('harpsi', suggest))"
    )
    assert [suggestion["content"] for suggestion in suggestions] == [topic_url(HARPSICHORD)]
    for entered, title in ((topic_url(HARPSICHORD), HARPSICHORD), ("kelp", "kelp – SOUR")):
        chromium.worker.evaluate(
            f"{omnibox}.onInputEntered.dispatch({json.dumps(entered)}, 'newForegroundTab')"
        )
        until(lambda: chromium.tabs(active=True)[0]["title"], title.__eq__)


def test_a_long_list_grows_on_request_and_keeps_its_ticks(chromium):
    manager = chromium.manager(q="urchins", limit="1")
    (first,) = manager.titles()
    manager.tick(first)
    manager.page.get_by_role("link", name="Show more").click()
    until(manager.titles, lambda titles: len(titles) == 3)
    expect(manager.row(first).get_by_role("checkbox")).to_be_checked()


def test_a_bad_address_in_the_manager_gets_a_message_or_a_default(chromium):
    expect(chromium.manager(view="attic").main).to_contain_text("There is no view called “attic”.")
    expect(chromium.manager(page="no such thing").main.locator(".blank")).not_to_be_empty()
    assert chromium.manager(q="harpsichord", limit="many").titles() == [HARPSICHORD]
