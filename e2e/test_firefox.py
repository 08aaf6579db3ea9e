"""The same extension in Firefox."""

import contextlib
import json

import pytest

from e2e.driver.firefox import Firefox
from e2e.driver.waiting import until
from e2e.driver.web import Response
from e2e.pages import TOPICS, article, document, linking, pdf, prose, topic_url
from sour_schema.views import GetIcon

OTTERS, URCHINS, KELP, STARTER, LOAF, _ = TOPICS
TITLES = "page => [...page.querySelectorAll('.pages .title')].map(link => link.textContent)"


@pytest.fixture(scope="module")
def firefox(sour, web):
    with contextlib.closing(Firefox(sour, web)) as browser:
        browser.registration.tap()
        browser.start()
        for title in TOPICS:
            browser.read(web.serve(topic_url(title), article(title)))
        yield browser


def test_pages_are_kept_without_their_form_values(firefox, sour, web, site):
    extra = """<input value=HUSH><textarea>HUSH</textarea><div contenteditable>HUSH</div>
               <x-y><template shadowrootmode=open><p>In the shadow.</p></template></x-y>"""
    firefox.read(url := web.serve(f"{site}/", article("foxes", extra)))
    assert "Note 9 on foxes" in sour.text_of(url)
    assert "In the shadow." in sour.text_of(url)
    assert "HUSH" not in firefox.registration.sent()


def test_links_routes_and_frames_are_followed(firefox, sour, web, site):
    frame = web.serve("http://embeds.example/den", article("dens"))
    second = web.serve(f"{site}/b", article("cubs", f"<iframe src={frame} width=600 height=400>"))
    tab = firefox.read(first := web.serve(f"{site}/a", article("vixens", "<a href=/b>On</a>")))
    firefox.evaluate(tab, "document.querySelector('a').click()")
    until(lambda: "dens" in sour.text_of(second))
    (visit,) = sour.stored(second).visit_details
    assert (visit.how, visit.from_url) == ("link", first)
    replace = f"() => document.body.innerHTML = {json.dumps(prose('earths'))}"
    firefox.evaluate(tab, f"(history.pushState(null, '', '/c'), setTimeout({replace}, 500))")
    assert "cubs" not in until(lambda: sour.text_of(f"{site}/c"), lambda text: "earths" in text)


def test_a_signed_in_no_store_page_is_skipped(firefox, web, site):
    url = web.serve(f"{site}/", article("wages", "<a href=/logout>Go</a>"), cache="no-store")
    firefox.read(url, "Not kept: it is a signed-in page")
    assert "wages" not in firefox.registration.sent()


def test_pdfs_and_plain_text_are_kept(firefox, sour, web, site):
    file = pdf("On Brushes", "A fox steers with its tail.")
    firefox.read(paper := web.serve(f"{site}/a.pdf", file, media_type="application/pdf"))
    firefox.read(note := web.serve(f"{site}/a.txt", "Plain as day.", media_type="text/plain"))
    assert (sour.stored(paper).title, len(sour.stored(paper).visits)) == ("On Brushes", 1)
    assert "steers with its tail" in sour.text_of(paper)
    assert sour.text_of(note) == "Plain as day."


def test_a_no_store_pdf_is_kept_once_its_site_is_allowed(firefox, sour, web, site):
    file = pdf("Syllabus", "Week one covers burrows.")
    url = web.serve(f"{site}/a.pdf", file, media_type="application/pdf", cache="no-store")
    firefox.read(url, "Not kept: it is a file that asks not to be stored")
    until(lambda: firefox.in_sidebar("page => !page.querySelector('[data-action=allow]').hidden"))
    firefox.in_sidebar("page => page.querySelector('[data-action=allow]').click()")
    firefox.wait_for_toolbar(url, "Saved")
    assert "burrows" in sour.text_of(url)


def test_the_sidebar_follows_the_active_tab(firefox):
    otters = firefox.read(topic_url(OTTERS))
    until(lambda: set(firefox.in_sidebar(TITLES)), {URCHINS, KELP}.__eq__)
    firefox.read(topic_url(LOAF))
    until(lambda: firefox.in_sidebar(TITLES), [STARTER].__eq__)
    firefox.command("browsingContext.activate", context=otters)
    until(lambda: set(firefox.in_sidebar(TITLES)), {URCHINS, KELP}.__eq__)


def grouped_tabs(firefox, title):
    groups = until(lambda: firefox.in_extension(f"browser.tabGroups.query({{title: '{title}'}})"))
    return firefox.in_extension(f"browser.tabs.query({{groupId: {groups[0]['id']}}})")


def test_results_are_found_while_typing_and_open_as_a_group(firefox, web):
    tab = firefox.manager()
    firefox.evaluate(tab, "document.querySelector('[type=search]').focus()")
    firefox.type(tab, "urchi")
    until(lambda: firefox.evaluate(tab, "document.title"), "urchi – SOUR".__eq__)
    listed = firefox.evaluate(tab, f"({TITLES})(document)")
    assert set(listed) == {OTTERS, URCHINS, KELP}
    firefox.evaluate(tab, "document.querySelector('#select-all').click()")
    firefox.evaluate(tab, "document.querySelector('[data-when=selected] button').click()")
    until(
        lambda: [t["url"] for t in grouped_tabs(firefox, "urchi")] == list(map(topic_url, listed))
    )
    assert [t["discarded"] for t in grouped_tabs(firefox, "urchi")] == [False, True, True]


def test_a_dead_step_shows_its_saved_text_with_the_icon_that_was_captured(firefox, sour, web, site):
    png = (sour.home.extension / "icons/on-32.png").read_bytes()
    web.serve(f"{site}/favicon.ico", png, media_type="image/png")
    firefox.read(url := web.serve(f"{site}/lost", article("lairs")))
    until(lambda: sour.connect().call(GetIcon(site.removeprefix("http://"))))
    web.serve(url, article("Not found"), status=404)
    sour.run("replay", "--step", topic_url(LOAF), url)
    next_button = "page.querySelectorAll('.replay .buttons button')[1]"
    until(lambda: firefox.in_sidebar(f"page => {next_button}?.textContent"), "Next".__eq__)
    firefox.in_sidebar(f"page => {next_button}.click()")
    tab = until(lambda: firefox.tab_showing("dead=404"))
    until(lambda: firefox.evaluate(tab, "!!document.querySelector('.icon img')"))
    assert "Note 1 on lairs" in firefox.evaluate(
        tab, "document.querySelector('.reader').textContent"
    )


def test_firefox_reports_redirects_too(firefox, sour, web, site):
    target = web.serve(f"{site}/post", article("The post"))
    web.pages[short := "http://short.example/fox"] = Response(b"", 302, {"Location": target})
    source = web.serve(f"{site}/", document("A fan", f"<main>{prose('fans')}{linking(short)}"))
    firefox.evaluate(firefox.read(source), "document.querySelector('a').click()")
    inbound = until(lambda: sour.report("conversation", target)["inbound"])
    assert [one["url"] for one in inbound] == [source]


def test_three_hundred_tabs_replay_in_order_and_one_loads(firefox, sour, web, site):
    urls = [web.serve(f"{site}/{n}", article(f"stop{n}")) for n in range(300)]
    sour.run("replay", *urls)
    firefox.wait_for_toolbar(urls[0], "Saved")
    tabs = firefox.in_extension(f"browser.tabs.query({{url: '{site}/*'}})")
    assert [tab["url"] for tab in tabs] == urls
    assert [url for url in web.requests if url in urls] == urls[:1]
