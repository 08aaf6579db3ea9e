"""Pausing, allowing, blocking and forgetting, from the sidebar and the manager."""

from playwright.sync_api import expect

from e2e.driver.waiting import until
from e2e.pages import article


def test_one_click_allows_a_site(chromium, sidebar, sour, web):
    page = chromium.read(web.serve("http://chat.club.example/", article("knots")), "Not kept")
    sidebar.press("Allow site")
    chromium.wait_for_toolbar(page, "Saved")
    assert "Note 1 on knots" in sour.text_of(page.url)


def test_what_is_opened_during_a_pause_is_never_sent(chromium, sidebar, web, site):
    sidebar.press("Pause")
    expect(sidebar.state).to_have_text("Paused")
    page = chromium.read(web.serve(f"{site}/during", article("interludes")), "Paused")
    assert chromium.toolbar(page)["badge"] == "off"
    noticed = "chrome.storage.session.get().then(JSON.stringify)"
    until(lambda: page.url in chromium.worker.evaluate(noticed))
    sidebar.press("Resume")
    chromium.wait_for_toolbar(page, "Not kept: it was opened during a pause")
    chromium.read(web.serve(f"{site}/after", article("encores")))
    assert page.url not in chromium.registration.sent()


def test_blocking_offers_a_purge_and_covers_subdomains(chromium, sidebar, sour, web, site):
    urls = [web.serve(f"{site}/{name}", article(name)) for name in ("rooks", "ravens")]
    for url in urls:
        chromium.read(url)
    sidebar.choose("Block this site")
    expect(sidebar.dialog).to_contain_text("2 pages and 2 visits")
    sidebar.answer("Forget")
    until(lambda: not any(map(sour.stored, urls)))
    below = web.serve(site.replace("//", "//deep.below.") + "/", article("jackdaws"))
    chromium.read(below, "Not kept: you blocked this site")
    assert "jackdaws" not in chromium.registration.sent()


def test_a_site_can_be_kept_by_its_addresses_alone(chromium, sidebar, sour, web, site):
    page = chromium.read(web.serve(f"{site}/", article("lobbies")))
    sidebar.choose("Keep only its addresses")
    until(lambda: sour.connect().rules().sites.get(site.removeprefix("http://")))
    page.goto(url := web.serve(f"{site}/inner", article("sanctums")))
    chromium.wait_for_toolbar(page, "Address only: you keep only this site's addresses")
    assert sour.stored(url).text == ""
    assert "sanctums" not in chromium.registration.sent()


def test_a_forgotten_page_stays_forgotten_while_it_is_open(chromium, sidebar, sour, web, site):
    page = chromium.read(url := web.serve(f"{site}/", article("regrets")))
    sidebar.choose("Forget this page…")
    sidebar.answer("Forget")
    chromium.wait_for_toolbar(page, "Forgotten")
    page.evaluate("document.body.append('And one more regret.')")
    chromium.read(web.serve(f"{site}/other", article("hopes")))
    assert sour.stored(url) is None
    assert url not in sour.found("regrets")


def test_cancelling_forgets_nothing(chromium, sidebar, sour, web, site):
    chromium.read(url := web.serve(f"{site}/", article("keepsakes")))
    sidebar.choose("Forget this site…")
    sidebar.answer("Cancel")
    chromium.read(web.serve(f"{site}/other", article("trinkets")))
    assert sour.stored(url)


def test_the_toolbar_learns_of_a_forget_in_the_terminal(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/", article("errata")))
    sour.run("forget", page.url, "--yes")
    chromium.wait_for_toolbar(page, "Forgotten")


def test_the_manager_forgets_a_selection_and_a_query(chromium, sour, web, site):
    for name in ("red", "green", "blue"):
        chromium.read(web.serve(f"{site}/{name}", article(f"{name} marbles")))
    manager = chromium.manager(q="marbles")
    manager.tick("red marbles")
    manager.press("Forget…")
    manager.answer("Forget")
    manager.wait_for_titles("green marbles", "blue marbles")
    manager.choose("Forget matches…")
    expect(manager.dialog).to_contain_text("2 pages")
    manager.answer("Forget")
    expect(manager.main).to_contain_text("Nothing you have read matches")
    assert sour.found("marbles") == []


def test_the_manager_adds_lists_and_removes_rules(chromium, web, site):
    name = site.removeprefix("http://")
    manager = chromium.manager(view="settings")
    manager.page.get_by_label("Site", exact=True).fill(f"{site}/")
    manager.press("Add rule")
    expect(manager.page.locator("#rules tr", has_text=name)).to_contain_text("Never kept")
    page = chromium.read(web.serve(f"{site}/", article("amnesties")), "you blocked this site")
    manager.page.bring_to_front()
    manager.press(f"Remove the rule for {name}")
    chromium.wait_for_toolbar(page, "Saved")


def test_the_last_hour_can_be_forgotten(chromium, sidebar, sour, web, site):
    page = chromium.read(web.serve(f"{site}/", article("evenings")))
    sidebar.choose("Forget the last hour…")
    sidebar.answer("Forget")
    chromium.wait_for_toolbar(page, "Forgotten")
    assert sour.report("status")["pages"] == 0
