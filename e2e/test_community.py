"""Conversations, pings and directories in the sidebar, the manager and the public pages."""

import contextlib
import json
import subprocess
from datetime import UTC, datetime, timedelta
from html import escape
from pathlib import Path
from urllib.parse import unquote

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from e2e.driver.chromium import chromium_path
from e2e.driver.installation import Installation
from e2e.driver.reading import read
from e2e.driver.views import Manager
from e2e.driver.waiting import until
from e2e.driver.web import Response
from e2e.pages import TOPICS, article, document, linking, prose, topic_url
from sour.formats.directories import write_directory
from sour.model.settings import load_settings, save_settings
from sour_schema.directory import Citation, FuzzyAttribute, Publication
from tests.community.samples import FOAF, NESTED, foaf
from tests.robot.fence import sitecustomize
from tests.support import write_cbl

HOSTILE = "'\"></title></svg><img src=x onerror=alert(1)><x-evil>{{7*7}}"
SUBJECT = f"http://subject.example{NESTED}"
LAST_WEEK = datetime.now(UTC) - timedelta(days=7)


@pytest.fixture(scope="module")
def sour(sour_command, tmp_path_factory, web):
    """Its daemon can connect to the test's own web, and to nothing else."""
    fence = tmp_path_factory.mktemp("fence")
    (fence / str(web.server_port)).touch()
    installation = Installation(sour_command, tmp_path_factory.mktemp("e2e"))
    installation.env |= {
        "SOUR_TEST_FENCE": str(fence),
        "PYTHONPATH": str(Path(sitecustomize.__file__).parent),
    }
    yield installation
    installation.stop()
    assert not (fence / "refused").exists()


@pytest.fixture(scope="module", autouse=True)
def library(module_chromium, sour):
    urls = [*map(topic_url, TOPICS), SUBJECT]
    shared = [{"type": "collection", "name": HOSTILE}]
    shared += [
        {"type": "collection_source", "collection": HOSTILE, "url": url, "kind": "page"}
        for url in urls
    ]
    with sour.connect() as library:
        cited = linking(urls[0]) + linking("http://unread.example/", "&lt;x-evil>")
        read(library, "http://subject.example/about", article("About us"), LAST_WEEK)
        read(library, SUBJECT, document(HOSTILE, f"<main>{prose('kelp')}{cited}"), LAST_WEEK)
        library.track(SUBJECT)
        for day, title in enumerate(TOPICS, -2):
            html = article(title).replace("</main>", linking(SUBJECT) * (day > -2))
            read(library, topic_url(title), html, LAST_WEEK + timedelta(days=day))
        library.import_files(write_cbl(sour.folder / "shared.cbl", *shared), trust=True)
        yield library


@pytest.mark.parametrize(
    "params",
    [
        {"view": "conversation", "page": SUBJECT},
        {"view": "conversation", "page": "http://nowhere.example/"},
        {"view": "publish", "collection": HOSTILE},
        *({"view": name} for name in ("conversations", "directories", "pings")),
    ],
    ids=lambda params: params["view"],
)
def test_a_view_is_accessible_fits_a_phone_and_keeps_text_as_text(chromium, params):
    manager = chromium.manager(**params)
    expect(manager.main.locator("h1")).to_have_count(1)
    assert manager.page.locator("x-evil, [onerror]").count() == 0
    assert manager.violations() == []
    manager.page.set_viewport_size({"width": 360, "height": 700})
    assert manager.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_updates_lead_to_the_conversation_as_a_graph_and_in_time_order(chromium, library):
    manager = chromium.manager(view="conversations")
    expect(manager.page.locator("#updates li")).to_have_count(5)
    expect(manager.page.get_by_title("Unread updates")).to_have_text("5")
    manager.press("Mark as read")
    expect(manager.page.locator("#updates li")).to_have_count(0)
    manager.enter("URL", SUBJECT)
    titles = list(TOPICS)
    expect(manager.page.locator("#turns .title")).to_have_text([*titles[:2], HOSTILE, *titles[2:]])
    expect(manager.page.locator("#turns .in .said").first).to_have_text(
        "Still, this piece makes the case well."
    )
    manager.page.locator(f'svg a[data-url="{topic_url(titles[3])}"] text').click()
    expect(manager.main.locator("h1")).to_have_text(titles[3])
    manager.press("Track")
    until(lambda: len(library.tracked()) == 2)
    manager.press("Stop tracking")
    until(lambda: [one.url for one in library.tracked()] == [SUBJECT])


@pytest.mark.parametrize("kind", ["header", "refresh"])
def test_the_sidebar_sees_through_a_redirect_to_say_where_the_page_was_linked(
    chromium, sidebar, web, site, kind
):
    target, short = web.serve(f"{site}/post", article("The post")), f"http://short.example/{kind}"
    web.serve(short, f'<meta http-equiv="refresh" content="0;url={target}">')
    if kind == "header":
        web.pages[short] = Response(b"", 301, {"Location": target})
    source = document("A fan", f"<main>{prose('fans')}{linking(short)}")
    page = chromium.read(web.serve(f"http://fan.example/{kind}", source))
    page.get_by_text("this piece").click()
    page.wait_for_url(target)
    panel = sidebar.page.locator("#inbound")
    panel.locator("summary").click()
    expect(panel.locator("li")).to_contain_text(["A fan"])
    expect(panel.locator(".said")).to_have_text("Still, this piece makes the case well.")
    if kind == "header":
        expect(sidebar.page.locator("#way-here li")).to_contain_text(["A fan"])
        assert sidebar.violations() == []


def test_browsing_notes_linked_data_and_only_the_ping_button_fetches_it(
    chromium, sidebar, web, library
):
    origin = f"http://127.0.0.1:{web.server_port}"
    me = web.serve(origin + NESTED, foaf(), media_type="application/rdf+xml")
    data = json.dumps({"@context": {"@vocab": FOAF}, "@type": "Person", "name": "Ines Pell"})
    head = f"""<link rel="alternate" type="application/rdf+xml" href="{escape(NESTED)}">
        <script type="application/ld+json">{data}</script>"""
    rdfa = '<p typeof="foaf:Person">With <span property="foaf:name">Bram</span></p>'
    chromium.read(web.serve(f"{origin}/home", article("Home", rdfa, head)))
    expect(sidebar.page.locator("#linked-data")).to_contain_text("FOAF data names Bram, Ines Pell")
    assert (library.pings(), me in web.requests) == ([], False)
    sidebar.press("Ping")
    expect(sidebar.remark).to_contain_text("kept 2 documents")
    assert me in [one.url for one in library.pings()]
    expect(chromium.manager(view="pings").page.locator(".pages > li")).to_have_count(2)


def test_subscribing_marks_entries_in_results_and_unsubscribing_takes_them_away(chromium, web):
    entry = Citation(
        "http://eel.example/", "Eelgrass", "HTTP", [FuzzyAttribute("topic", "zostera", 1)]
    )
    data = write_directory(Publication("x", HOSTILE, None, [entry]))
    manager = chromium.manager(view="directories")
    manager.enter("A directory's address", web.serve(f"http://127.0.0.1:{web.server_port}/d", data))
    expect(manager.remark).to_have_text("Subscribed.")
    results = chromium.manager(q="about:zostera")
    expect(results.row("Eelgrass")).to_contain_text(f"Listed in {HOSTILE}")
    manager.page.bring_to_front()
    manager.press("Unsubscribe")
    expect(manager.remark).to_contain_text("have left")
    chromium.manager(q="about:zostera").wait_for_titles()


@contextlib.contextmanager
def visitor(playwright, sour):
    """`sour serve`, and a plain browser that can reach nothing else."""
    command = [sour.command, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, env=sour.env, stdout=subprocess.PIPE) as server:
        try:
            url, token = json.loads(server.stdout.readline()).values()
            flags = [
                f"--host-resolver-rules=MAP * {url.removeprefix('http://')}",
                "--no-proxy-server",
            ]
            browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
            with contextlib.closing(browser):
                yield browser.new_context().new_page(), url, token
        finally:
            server.terminate()


def test_a_previewed_directory_is_served_and_the_bookmarklet_pings(
    chromium, playwright, sour, web, library
):
    manager, left_out = chromium.manager(view="directories"), list(TOPICS)[-1]
    manager.follow("Preview")
    manager.follow(f"Leave out {left_out}")
    manager.press("Publish 6 pages")
    expect(manager.page.locator("#published")).to_contain_text("6 pages")
    save_settings(sour.home, replace(load_settings(sour.home), ping_private_addresses=True))
    pinged = web.serve(f"http://127.0.0.1:{web.server_port}{NESTED}&b", foaf())
    with visitor(playwright, sour) as (page, service, token):
        page.goto(service)
        assert Manager(page).violations() == []
        page.locator("a[href^=directories]").click()
        expect(page.locator("h3")).to_have_count(6)
        assert left_out not in page.content() and not page.locator("x-evil").count()
        assert page.locator(f'h3 a[href="{SUBJECT}"]').text_content() == HOSTILE
        assert Manager(page).violations() == []
        page.locator("nav .terms a").first.click()
        expect(page.locator("header")).to_contain_text("the closest first")

        page.route(lambda url: url == pinged, lambda route: route.fulfill(body="A page"))
        page.goto(pinged)
        with page.context.expect_page() as opened:
            page.evaluate(unquote(sour.run("pings", "bookmarklet", service)).partition(":")[2])
        opened.value.get_by_label("Token").fill(token)
        opened.value.get_by_role("button").click()
        expect(opened.value.locator("#outcome")).to_have_text(f"Kept {pinged} (FOAF).")
