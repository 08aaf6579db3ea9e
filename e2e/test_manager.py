"""Each view of the Result Manager, and the sidebar's account of a page."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from e2e.driver.reading import read
from e2e.driver.waiting import until
from e2e.pages import TOPICS, article, document, prose, topic_url
from sour_schema.annotations import Annotate
from sour_schema.concepts import Classify
from sour_schema.searches import SaveSearch
from sour_schema.thesaurus import GetTerm, Relate

OTTERS, URCHINS, KELP, STARTER, LOAF, HARPSICHORD = TOPICS
HOSTILE = "'\"></title></textarea></svg><img src=x onerror=alert(1)><x-evil>{{7*7}}"
EVIL = "http://evil.example/?a='\"><x-evil>"
HUB, TIDES = "http://hub.example/", "http://tides.example/"
LAST_WEEK = datetime.now(UTC) - timedelta(days=7)
VIEWS = [
    {},
    {"q": "kelp"},
    {"q": 'about:"sea life">=0.3'},
    {"q": HOSTILE},
    {"q": "zzyzx"},
    {"q": "after:whenever"},
    *({"page": EVIL, "tab": tab} for tab in ("", "visits", "links", "members", "changes")),
    {"view": "map", "page": EVIL},
    {"view": "map", "page": HUB, "zoom": "in"},
    {"view": "map", "q": "kelp"},
    {"view": "compare", "page": EVIL},
    {"view": "compare", "page": EVIL, "other": topic_url(KELP)},
    {"view": "thesaurus", "term": HOSTILE},
    {"view": "session", "name": HOSTILE},
    *(
        {"view": name}
        for name in ("subjects", "thesaurus", "trails", "sessions", "settings", "welcome")
    ),
]


def tides(height):
    return document(
        "Tides", f"<main>{prose('tides', 6)}<p>The spring tide reached {height} today.</p>"
    )


@pytest.fixture(scope="module", autouse=True)
def library(module_chromium, sour, web):
    links = [f"http://far{n % 40 if n % 3 else 0}.example/{n}" for n in range(500)]
    links += [f"{HUB}{n}" for n in range(60)] + [topic_url(OTTERS)]
    hub = document(
        "Hub", "<main>" + "".join(f"<p>See <a href={u}>link {n}</a>" for n, u in enumerate(links))
    )
    with sour.connect() as library:
        visit = read(library, HUB, hub, LAST_WEEK)
        for title in TOPICS:
            web.serve(topic_url(title), article(title))
            visit = read(library, topic_url(title), article(title), LAST_WEEK, visit)
        for day, extra in enumerate(("", "<p>&lt;x-evil>More")):
            html = article(HOSTILE, f"{extra}<a href=/in>In</a> <a href={HUB}>&lt;x-evil></a>")
            visit = read(library, EVIL, html, LAST_WEEK + timedelta(hours=day), visit)
        read(library, TIDES, tides("the quay"), LAST_WEEK)
        library.call(Annotate([EVIL], [HOSTILE], note=HOSTILE))
        library.call(SaveSearch(HOSTILE, HOSTILE))
        library.save_session(HOSTILE, [EVIL, HUB])
        library.call(Relate("otterkind", "sea life", 0.9, broader=True))
        library.call(Relate(HOSTILE, "otterkind", 0.5, broader=True))
        for url in (topic_url(OTTERS), topic_url(URCHINS), topic_url(KELP)):
            library.call(Classify(url, "topic", "otterkind"))
        library.call(Classify(EVIL, "topic", HOSTILE))
        until(lambda: len(library.search('about:"sea life">=0.3')) == 4)
        yield library


@pytest.mark.parametrize("params", VIEWS, ids=lambda params: "-".join(params.values())[:40])
def test_a_view_is_accessible_fits_a_phone_fetches_nothing_and_keeps_text_as_text(chromium, params):
    page, seen = chromium.context.new_page(), []
    page.on("request", lambda request: seen.append(request.url))
    manager = chromium.manager(page, **params)
    expect(manager.main.locator("h1")).to_have_count(1)
    assert page.locator("x-evil, [onerror]").count() == 0
    if EVIL in params.values() or HOSTILE in params.values():
        assert HOSTILE in manager.main.text_content()
    assert manager.violations() == []
    assert seen
    assert not [url for url in seen if not url.startswith((chromium.origin, "data:"))]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_count_narrows_a_search_and_widens_it_again(chromium):
    manager = chromium.manager(q="urchins")
    site = manager.page.locator("#by-site a", has_text="topic1.example")
    site.click()
    manager.wait_for_titles(URCHINS)
    expect(manager.search_box).to_have_value("urchins site:topic1.example")
    site.click()
    manager.wait_for_titles(OTTERS, URCHINS, KELP)
    manager.search_box.fill("urch")
    manager.settle()
    site.click()
    manager.wait_for_titles(URCHINS)


def test_counts_follow_when_typing_pauses_and_leave_the_results_as_they_are(chromium):
    manager = chromium.manager(q="harpsichord")
    sites = manager.page.locator("#by-site .one-line")
    expect(sites).to_have_count(1)
    manager.search_box.fill("urchins")
    manager.wait_for_titles(OTTERS, URCHINS, KELP)
    first = manager.row(OTTERS).element_handle()
    expect(sites).to_have_count(3)
    expect(manager.page.locator("[data-later], [inert]")).to_have_count(0)
    assert first.evaluate("row => row.isConnected")


def test_the_address_and_the_title_follow_when_typing_pauses(chromium):
    manager = chromium.manager()
    manager.type("urchins")
    until(lambda: manager.page.evaluate("location.search").startswith("?q=urchins&"))
    expect(manager.page).to_have_title("urchins – SOUR")


def test_a_click_counts_though_the_library_changes_during_it(chromium, library, site):
    def arrive(title):
        read(library, f"{site}/{title}", document(title, "On marimbas."), LAST_WEEK)

    arrive("First")
    until(lambda: library.search("marimbas"))
    witness, manager = chromium.manager(q="marimbas"), chromium.manager(q="marimbas")
    manager.row("First").get_by_text("Details").hover()
    manager.page.mouse.down()
    arrive("Second")
    witness.wait_for_titles("First", "Second")
    witness.type(" ")  # By its answer, the other's has come too.
    manager.page.mouse.up()
    expect(manager.main.locator("h1")).to_have_text("First")


def test_the_slider_takes_in_nearby_subjects_and_each_hit_shows_its_path(chromium):
    manager = chromium.manager(q='about:"sea life">=0.9')
    manager.wait_for_titles(OTTERS, URCHINS, KELP)
    manager.page.get_by_role("slider").focus()
    manager.keys(*["ArrowRight"] * 5)
    expect(manager.search_box).to_have_value('about:"sea life">=0.4')
    expect(manager.row(HOSTILE).locator(".path")).to_contain_text(
        "→ otterkind (0.5) → sea life (0.9)"
    )


def test_the_builder_writes_a_query_that_can_be_saved(chromium):
    manager = chromium.manager(q="kelp")
    manager.press("Build a query")
    for label, text in {"Exact phrase": "sea urchins", "None of": "divers barren"}.items():
        manager.page.get_by_label(label).fill(text)
    assert manager.violations() == []
    manager.press("Done")
    expect(manager.search_box).to_have_value('kelp "sea urchins" -divers -barren')
    manager.wait_for_titles(OTTERS)
    manager.choose("Save this search…")
    manager.give("Only otters")
    manager.follow("Home")
    manager.follow("Only otters")
    manager.wait_for_titles(OTTERS)
    manager.choose("Remove the saved search")
    expect(manager.page.get_by_role("link", name="Only otters")).to_have_count(0)


def test_a_selection_is_tagged_exported_and_compared_from_the_keyboard(chromium, library):
    manager = chromium.manager(q="sourdough")
    manager.keys("ArrowDown", "a", "t")
    manager.give("bread, to try")
    until(lambda: library.show(topic_url(LOAF)).tags, ["bread", "to try"].__eq__)
    tagged = chromium.manager(page=topic_url(LOAF))
    tagged.follow("to try")
    tagged.wait_for_titles(STARTER, LOAF)
    manager.page.bring_to_front()
    manager.press("Export")
    with manager.page.expect_download() as download:
        manager.press("Export as CSV")
    text = download.value.path().read_text("utf-8")
    assert (LOAF in text, STARTER in text, OTTERS in text) == (True, True, False)
    manager.keys("c")
    expect(manager.main.locator("h1")).to_contain_text("% alike")
    expect(manager.main.locator("thead")).to_contain_text(LOAF)


def test_a_facet_shows_its_evidence_and_is_corrected_and_a_note_is_kept(chromium, library):
    url = topic_url(HARPSICHORD)
    manager = chromium.manager(page=url)
    manager.page.get_by_text("Add a term").click()
    manager.enter("Term", "early keyboards")
    manager.press("early keyboards")
    expect(manager.page.locator(".evidence:popover-open")).to_contain_text("you said so")
    assert manager.violations() == []
    manager.press("This is wrong")
    expect(manager.page.locator("#facets")).not_to_contain_text("early keyboards")
    manager.press("Undo")
    expect(manager.page.locator("#facets")).to_contain_text("early keyboards")
    manager.keys("n")
    manager.page.keyboard.type("Meantone")
    until(lambda: library.show(url).note, "Meantone".__eq__)
    manager.page.keyboard.type(" first.")
    manager.follow("Home")
    until(lambda: library.show(url).note, "Meantone first.".__eq__)


def test_the_sidebar_says_that_a_page_has_changed_and_the_manager_shows_how(chromium, sidebar, web):
    chromium.read(web.serve(TIDES, tides("the lighthouse")))
    expect(sidebar.main.locator("#before")).to_contain_text("Read once before, on")
    assert sidebar.violations() == []
    with chromium.context.expect_page() as opened:
        sidebar.page.get_by_role("link", name="It has changed since").click()
    expect(opened.value.locator("del")).to_have_text("quay")
    expect(opened.value.locator("ins")).to_have_text("lighthouse")
    opened.value.get_by_role("link", name="Read the older text").click()
    expect(opened.value.locator(".reader")).to_contain_text("reached the quay today")
    chromium.read(topic_url(OTTERS))
    expect(sidebar.main.locator("#before")).to_contain_text("Unchanged.")
    expect(sidebar.main.locator(".terms")).to_contain_text("otterkind")


def test_the_sidebar_searches_and_can_answer_beside_a_web_search(chromium, sidebar, web):
    sidebar.search_box.fill("harpsi")
    sidebar.wait_for_titles(HARPSICHORD)
    sidebar.search_box.fill("")
    url = web.serve("http://qwant.com/?q=sourdough", document("Results", ""))
    page = chromium.read(url, "Address only")
    expect(sidebar.main).to_contain_text("Nothing you have read relates")
    chromium.manager(view="settings").page.get_by_label("beside a web search").check()
    page.bring_to_front()
    sidebar.wait_for_titles(STARTER, LOAF)


def test_a_hub_of_500_links_stays_legible_and_every_link_can_be_reached(chromium):
    manager = chromium.manager(view="map", page=HUB)
    boxes = manager.page.evaluate(
        """[...document.querySelectorAll('.map > text, .map > a')]
        .map(label => label.getBoundingClientRect().toJSON())"""
    )
    assert 15 < len(boxes) < 60
    assert min(box["height"] for box in boxes) >= 10
    for n, a in enumerate(boxes):
        for b in boxes[:n]:
            assert (
                a["right"] <= b["left"]
                or b["right"] <= a["left"]
                or a["bottom"] <= b["top"]
                or b["bottom"] <= a["top"]
            )
    expect(manager.main.locator(".map")).to_contain_text("Part Of · 501")
    manager.main.locator(".part-of.bundle text", has_text="more").click()
    reached = set()
    for first in range(1, 501, 44):
        expect(manager.main.locator(".head")).to_contain_text(f"{first}–")
        reached |= set(
            manager.page.evaluate(
                "[...document.querySelectorAll('[data-node]')].map(a => a.dataset.url)"
            )
        )
        if len(reached) < 501:
            manager.follow("Next")
    assert len(reached) == 501


def test_a_map_pans_zooms_recentres_and_opens(chromium):
    manager = chromium.manager(view="map", page=HUB)
    node = manager.main.locator(".map [data-node] text", has_text=OTTERS).first
    start = node.bounding_box()
    manager.page.mouse.move(start["x"] + 5, start["y"] + 5)
    manager.page.mouse.down()
    manager.page.mouse.move(start["x"] - 75, start["y"] + 45, steps=3)
    manager.page.mouse.up()
    assert node.bounding_box()["x"] == pytest.approx(start["x"] - 80, abs=2)
    manager.page.mouse.wheel(0, -200)
    until(lambda: node.bounding_box()["width"] > 1.2 * start["width"])
    manager.keys("0", "z")
    expect(manager.main.locator(".head")).to_contain_text("1–30 of 60")
    manager.keys("z")
    with chromium.context.expect_page() as opened:
        node.dblclick()
    opened.value.wait_for_url(topic_url(OTTERS))
    manager.page.bring_to_front()
    expect(manager.main.locator("h1")).to_have_text("Hub")
    node.click()
    expect(manager.main.locator("h1")).to_have_text(OTTERS)
    expect(manager.main.locator(".legend")).to_contain_text("Part Of")
    expect(manager.main.locator(".map")).to_contain_text("Compared with it")


def test_a_subject_lists_its_pages_and_becomes_a_session(chromium, library):
    manager = chromium.manager(view="subjects")
    manager.press("Save otterkind as a session")
    manager.answer("Save")
    expect(manager.remark).to_contain_text("Saved")
    assert {OTTERS, URCHINS, KELP} <= {tab.title for tab in library.session("otterkind").tabs}
    manager.follow("otterkind")
    assert {OTTERS, URCHINS, KELP} <= set(manager.titles())


def test_a_term_is_added_joined_renamed_and_the_last_change_undone(chromium, library):
    manager = chromium.manager(view="thesaurus")
    manager.press("Add a term…")
    manager.give("clavichords")
    manager.enter("A broader term", "quiet instruments")
    expect(manager.main.locator(".map")).to_contain_text("quiet instruments")
    manager.enter("Add synonyms", "manichords, clarichords")
    expect(manager.page.locator("#synonyms")).to_contain_text("clarichords")
    manager.press("0.90: change the weight of quiet instruments")
    manager.give("0.4")
    expect(manager.page.locator("#arcs")).to_contain_text("0.40")
    manager.press("Undo the last")
    expect(manager.page.locator("#arcs")).to_contain_text("0.90")
    manager.press("Rename…")
    manager.give("tangent keyboards")
    expect(manager.main.locator("h1")).to_have_text("tangent keyboards")
    assert library.call(GetTerm("manichords")).name == "tangent keyboards"
    manager.follow("Thesaurus")
    manager.enter("Find a term", "manich")
    manager.wait_for_titles("tangent keyboards")


def test_a_term_is_split_merged_and_dropped(chromium, library):
    def pages_about(term):
        return {hit.title for hit in library.search(f"about:{term}>=0.8")}

    # Unlike each other, since a page follows the corrections of one like it.
    for title, text in {"Cake": "Whisk sugar into eggs.", "Pizza": "Spread tomato thinly."}.items():
        read(library, url := f"http://{title}.example/", document(title, text), LAST_WEEK)
        library.call(Classify(url, "topic", "ovenwork"))
    manager = chromium.manager(view="thesaurus", term="ovenwork")
    manager.page.get_by_label("The new group's name").fill("crustcraft")
    manager.enter("Pages that match", "tomato")
    manager.page.locator("#arcs").get_by_role("link", name="crustcraft").click()
    expect(manager.main.locator("h1")).to_have_text("crustcraft")
    assert pages_about("crustcraft") == {"Pizza"}
    manager.press("Merge…")
    manager.give("ovenwork")
    expect(manager.page.locator("#synonyms")).to_have_text("crustcraft")
    assert pages_about("crustcraft") == {"Cake", "Pizza"}
    manager.press("Drop")
    expect(manager.main.locator(".head")).to_contain_text("dropped")
    assert library.call(GetTerm("ovenwork")).ignored
    manager.press("Use it again")
    expect(manager.main.locator(".head")).not_to_contain_text("dropped")
    assert not library.call(GetTerm("ovenwork")).ignored


def test_a_repository_is_switched_off_and_on(chromium, library):
    manager = chromium.manager(view="thesaurus", find="woodworking")
    starter = manager.page.get_by_role("checkbox", name="starter")
    starter.uncheck()
    expect(manager.main).to_contain_text("No term has “woodworking” in it")
    assert library.terms("woodworking") == []
    starter.check()
    manager.wait_for_titles("woodworking")
    expect(starter).to_be_checked()


def test_settings_define_an_action_and_forget_by_site_and_by_age(chromium, library, tmp_path):
    (tmp_path / "shared").mkdir()
    library.sync(tmp_path / "shared")
    read(library, "http://attic.example/", article("trunks"), LAST_WEEK - timedelta(days=400))
    read(library, "http://cellar.example/", article("casks", prose("wine", 90)), LAST_WEEK)
    manager = chromium.manager(view="settings", limit="50")
    manager.page.get_by_label("The action's name").fill("Drinks")
    manager.page.get_by_label("Its query").fill("casks")
    manager.enter("With what", "drink")
    manager.press("Run Drinks")
    manager.answer("Run")
    until(lambda: library.show("http://cellar.example/").tags)
    manager.press("Forget cellar.example")
    manager.answer("Forget")
    expect(manager.page.locator("#sizes")).not_to_contain_text("cellar.example")
    manager.page.get_by_label("Retention").select_option("365")
    manager.press("Apply")
    expect(manager.dialog).to_contain_text("1 page will be erased")
    expect(manager.dialog).to_contain_text("Your other machines keep theirs.")
    assert manager.violations() == []
    manager.answer("Forget")
    expect(manager.page.locator("#sizes")).not_to_contain_text("attic.example")


def test_the_context_menu_searches_for_a_selection_and_looks_up_a_link(chromium):
    for click, title in (
        ({"menuItemId": "search", "selectionText": "kelp"}, "kelp – SOUR"),
        ({"menuItemId": "link", "linkUrl": topic_url(LOAF)}, f"{LOAF} – SOUR"),
    ):
        chromium.worker.evaluate("id => chrome.contextMenus.update(id, {})", click["menuItemId"])
        chromium.worker.evaluate("click => chrome.contextMenus.onClicked.dispatch(click)", click)
        until(lambda: chromium.tabs(active=True)[0]["title"], title.__eq__)
    commands = chromium.worker.evaluate("chrome.commands.getAll()")
    assert sum(bool(command["shortcut"]) for command in commands) == 4


def test_a_site_shows_the_icon_that_the_browser_has(chromium, web, site):
    png = (chromium.sour.home.extension / "icons/on-32.png").read_bytes()
    web.serve(f"{site}/favicon.ico", png, media_type="image/png")
    chromium.read(web.serve(f"{site}/", article("emblems")))
    until(lambda: chromium.tabs(active=True)[0].get("favIconUrl"))
    web.requests.clear()
    manager = chromium.manager()
    expect(manager.row("emblems").locator(".icon img")).to_have_count(1)
    expect(manager.row(HARPSICHORD).locator(".icon img")).to_have_count(0)
    assert f"{site}/favicon.ico" not in web.requests


def test_an_empty_library_says_what_will_fill_each_view_and_outlasts_a_new_model(own_chromium):
    manager = own_chromium.start().manager()
    expect(manager.main).to_contain_text("Your library is empty")
    manager.page.keyboard.press("Tab")
    for key, words in {
        "t": "No trails",
        "s": "No sessions",
        "m": "Nothing to map",
        "u": "No subjects",
    }.items():
        manager.keys("g", key)
        expect(manager.main.locator(".blank")).to_contain_text(words)
    manager.keys("?")
    expect(manager.page.locator("#keys")).to_be_visible()
    manager.keys("Escape", "g", ",")
    daemon = own_chromium.sour.report("status")["pid"]
    manager.page.get_by_label("Model").select_option("")
    manager.press("Use it")
    expect(manager.remark).to_contain_text("starting again")
    until(
        lambda: own_chromium.sour.report("status"), lambda s: s["pid"] != daemon and s["browsers"]
    )
    assert '"model": null' in own_chromium.sour.home.settings.read_text()
    expect(manager.main.locator("h1")).to_have_text("Settings")
