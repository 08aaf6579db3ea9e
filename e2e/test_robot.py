"""Indexing a site from the sidebar, its book in the manager, and fetching through the browser."""

from pathlib import Path

import pytest
import rdflib
from playwright.sync_api import expect

from e2e.driver.waiting import until
from e2e.driver.web import Response
from e2e.pages import document, prose
from tests.robot.fence import sitecustomize
from tests.structure.books import book

HOSTILE = "'\"></title></svg><img src=x onerror=alert(1)><x-evil>"


@pytest.fixture(scope="module")
def origin(web, sour, tmp_path_factory):
    """The daemon starts here, fenced in so that it can reach the loopback web alone."""
    fence = tmp_path_factory.mktemp("fence")
    (fence / str(web.server_port)).touch()
    fenced = {"SOUR_TEST_FENCE": str(fence), "PYTHONPATH": str(Path(sitecustomize.__file__).parent)}
    sour.stop()
    sour.env |= fenced
    with sour.connect():
        yield f"http://127.0.0.1:{web.server_port}"
    assert not (fence / "refused").exists()


@pytest.fixture(scope="module")
def library(origin, sour, module_chromium):
    with sour.connect() as library:
        yield library


def serve_book(web, base, **style):
    made = book([3, [2, 2], 2], base=base, **style)
    evil = HOSTILE.replace("<", "&lt;")
    for number, (url, markup) in enumerate(made.pages.items()):
        title = evil if number == 1 else f"Part {number}"
        web.serve(
            url,
            f"<title>{title}</title>{markup.partition('</title>')[2]}{prose(f'part{number}', 3)}",
        )
    return made


def test_pages_that_were_browsed_keep_their_hints(library, origin, web, chromium):
    urls = [f"{origin}/series/{name}" for name in "cab"]
    hints = ['<link rel="next" href="a">', '<a accesskey="n" href="b">On</a>', ""]
    for url, hint in zip(urls, hints, strict=True):
        chromium.read(web.serve(url, f"<title>Series</title>{hint}<main>{prose(url, 3)}</main>"))
    assert library.structure(urls[1]).order == urls


@pytest.mark.parametrize("shape", ["", "radial"])
def test_a_book_is_drawn_entered_and_read_in_order(library, origin, web, chromium, shape):
    made = serve_book(web, f"{origin}/drawn{shape}/")
    library.crawl(made.order[0])
    chromium.read(made.order[2])
    manager = chromium.manager(view="book", page=made.order[0], **{"as": shape})
    drawing = manager.page.locator("svg.map")
    for selector, count in {
        "a.read": 1,
        "a.unread": 14,
        ".edge.chapter": 3,
        ".edge.section": 11,
    }.items():
        expect(drawing.locator(selector)).to_have_count(count)
    style = "e => [getComputedStyle(e).stroke, getComputedStyle(e).strokeDasharray]"
    (magenta, solid), (green, dashed) = (
        drawing.locator(f".edge.{way}").first.evaluate(style) for way in ("next", "prev")
    )
    assert magenta != green and solid != dashed
    assert manager.violations() == [] and not manager.page.locator("x-evil, [onerror]").count()
    drawing.locator(f'a[data-url="{made.order[1]}"] circle').click()
    expect(manager.main.locator("h1")).to_have_text(HOSTILE)
    expect(drawing.locator("a")).to_have_count(4)
    with manager.page.expect_download() as saved:
        manager.choose("Export the links as Turtle")
    assert len(rdflib.Graph().parse(saved.value.path(), format="turtle")) > 40
    manager.page.keyboard.press("Escape")
    manager.press("Read in order…")
    manager.give(f"Course {shape}".strip())
    expect(manager.main.locator(".pages > li")).to_have_count(len(made.order))
    assert [tab.url for tab in library.session(f"Course {shape}").tabs] == made.order


def test_a_collection_is_made_refreshed_and_searched_in_the_manager(library, origin, web, chromium):
    link = '<p>Much more is said <a href="http://ice.example/">elsewhere</a>, at length.</p>'
    url = web.serve(
        f"{origin}/seals/", document("Walrus", f"<main>{prose('walrus', 4)}{link}</main>")
    )
    manager = chromium.manager(view="collections")
    manager.press("New collection…")
    manager.give(HOSTILE)
    manager.enter("Add sources by their addresses", url)
    manager.press("Refresh")
    expect(manager.main).to_contain_text("1 new")
    expect(manager.main).to_contain_text("1 page links to it. “Walrus” calls it “elsewhere”.")
    assert manager.violations() == [] and not manager.page.locator("x-evil, [onerror]").count()
    manager.follow("Search in it")
    manager.wait_for_titles("Walrus")
    manager = chromium.manager(view="collections")
    expect(manager.main).to_contain_text("Done")
    assert manager.violations() == []
    manager.page.set_viewport_size({"width": 360, "height": 700})
    assert manager.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_browser_fetches_with_its_logins_and_scripts_and_records_no_visit(
    library, origin, web, chromium
):
    script = """<script>setTimeout(() => { if (document.cookie.includes("member"))
    document.querySelector("main").innerHTML += "<p>Narwhal. <a href=more>On</a>"
    }, 200)</script>"""
    start = web.serve(
        f"{origin}/club/", document("Club", f"<main>{prose('club', 3)}</main>{script}")
    )
    more = web.serve(
        f"{start}more", document("More", f"<main>{prose('more', 3)}<a href=in>In</a></main>")
    )
    web.serve(f"{start}in", document("Sign in", '<form><input type="password"></form>'))
    chromium.context.add_cookies([{"name": "member", "value": "1", "url": origin}])
    tabs, visits = len(chromium.tabs()), library.status().visits
    assert library.crawl(start, browser=True).added == 2
    assert [hit.url for hit in library.search("narwhal")] == [start]
    assert library.provenance(more).by_browser and library.status().visits == visits
    until(lambda: len(chromium.tabs()) == tabs)


def crawl_past_redirects(library, origin, web, by):
    until(lambda: library.status().browsers)
    links = "<a href=near>Near</a> <a href=away>Away</a>"
    start = web.serve(f"{origin}/{by}/", document("Gate", f"<main>{prose(by, 3)}{links}</main>"))
    here = web.serve(f"{start}here", document("Here", f"<main>{prose('here', 3)}</main>"))
    outside = web.serve(f"http://outside.example/{by}", document("Outside", prose("outside", 3)))
    for name, target in {"near": here, "away": outside}.items():
        web.serve(start + name, f"<script>location.replace('{target}')</script>")
        if by == "header":
            web.pages[start + name] = Response(b"", 302, {"Location": target})
    done = library.crawl(start, browser=True)
    assert (done.added, done.reasons) == (2, {"it redirects out of bounds": 1})
    assert outside not in web.requests


@pytest.mark.parametrize("by", ["header", "script"])
def test_a_redirect_does_not_take_the_browser_out_of_bounds(library, origin, web, chromium, by):
    crawl_past_redirects(library, origin, web, by)


def test_the_sidebar_indexes_a_site_and_says_where_you_are(library, origin, web, chromium, sidebar):
    """It comes last, since driving the sidebar takes downloads away from the other tests."""
    made = serve_book(web, f"{origin}/guide/", hint="rel")
    chromium.read(made.order[3])
    sidebar.press("Index this site")
    sidebar.answer("Index")
    here = sidebar.page.locator(".here")
    expect(here).to_contain_text(f"Page 4 of {len(made.order)}")
    expect(here.locator(".line li")).to_have_text(["Part 0", HOSTILE, "Part 3"])
    expect(here.locator("dd a")).to_have_text(["Part 2", "Part 4"])
    assert sidebar.violations() == []
    assert [page.url for page in library.structure(made.order[0]).pages if page.read] == [
        made.order[3]
    ]
