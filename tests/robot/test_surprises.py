"""Sites that are shaped oddly, and crawled pages beside read ones."""

from datetime import UTC, datetime, timedelta

import pytest

from sour.model.errors import SourError
from sour.service.retention import expired
from sour_schema.robot import Fetch
from sour_schema.views import SidebarView
from tests.robot.test_collections import collect
from tests.robot.test_crawl import crawl
from tests.robot.web import moved, page, stored
from tests.support import article, visit

PROJECT = {"/team": page("Team", "/team/a", "/team-b", "/other"), "*": lambda h: page(h.path)}


@pytest.mark.parametrize(
    ("start", "beyond"), [("/team", set()), ("/team/", set()), ("/", {"/team-b", "/other"})]
)
def test_a_folder_that_is_served_without_its_slash_bounds_the_crawl(web, shelf, start, beyond):
    site = web.serve(PROJECT | dict.fromkeys(("/", "/team/"), moved("/team")))
    crawl(shelf, site.url + start)
    assert stored(shelf, site) == {"/team", "/team/a"} | beyond


def test_a_page_with_nothing_under_it_is_crawled_with_its_neighbours(web, shelf):
    site = web.serve({"/docs/intro": page("Intro", "next", "/up"), "/docs/next": page("Next")})
    crawl(shelf, f"{site.url}/docs/intro")
    assert stored(shelf, site) == {"/docs/intro", "/docs/next"}


def test_a_source_without_its_slash_does_not_take_in_the_whole_host(web, shelf):
    site = web.serve(PROJECT)
    shelf.add(f"{site.url}/team-b", "Gossip", "A paragraph that was read, but is not trusted.")
    collect(shelf, f"{site.url}/team")
    assert set(shelf.find("paragraph in:seals")) == {f"{site.url}/team", f"{site.url}/team/a"}


def test_retention_spares_what_a_crawl_brought_even_if_it_was_read_once(web, shelf):
    site = web.serve({"/d/": page("Start", "before", "after"), "*": lambda h: page(h.path)})
    long_ago = datetime.now(UTC) - timedelta(days=400)
    for path in ("/d/before", "/elsewhere"):
        shelf.read(site.url + path, page(path), visit(long_ago))
    crawl(shelf, f"{site.url}/d/")
    shelf.read(f"{site.url}/d/after", on=visit(long_ago))
    for days in (365, 0):
        assert expired(shelf.library.db, days) == {f"{site.url}/elsewhere"}


def test_a_crawl_does_not_hide_the_text_that_was_read(web, shelf):
    site = web.serve({"/": article("Members", "This story is for subscribers.")})
    shelf.add(f"{site.url}/", "Walrus", "The walrus has tusks, and dives for clams.")
    crawl(shelf, site.url)
    assert shelf.find("clams") == [f"{site.url}/"]


def test_a_post_that_now_leads_to_the_home_page_does_not_get_its_text(web, shelf):
    gone, homes = ("/my-post", "/?p=12"), ("/index.php", "/home")
    site = web.serve({"/": page("Welcome")} | dict.fromkeys(gone + homes, moved("/")))
    for path in gone + homes:
        shelf.read(site.url + path)
    shelf.library.answer(Fetch())
    assert set(shelf.find("welcome")) == {site.url + path for path in homes}


def test_a_damaged_pdf_is_reported_and_not_counted_as_added(shelf, tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "torn.pdf").write_bytes(b"%PDF-1.4 and no more")
    done = crawl(shelf, folder.as_uri())
    assert (done.added, done.failed) == (0, 1) and "torn.pdf" in done.problems[0]


def test_a_site_that_cannot_be_reached_is_reported_with_the_cause(web, shelf):
    site = web.serve({"/robots.txt": (500, {}, "")})
    for url, cause in ((site.url, "error 500"), ("http://127.0.0.1:1/", "nothing listens there")):
        with pytest.raises(SourError, match=cause):
            crawl(shelf, url)


def test_the_sidebar_says_read_only_over_pages_that_were_read(web, shelf):
    text = "Sea otters eat urchins, and so the kelp forest grows along the rocky coast."
    site = web.serve({"/": article("Otters and kelp", f"{text} Divers count the holdfasts.")})
    shelf.add("https://a.example/", "Sea otters", f"{text} Pups float on their mothers.")
    shelf.add("https://b.example/", "Kelp and urchins", f"Barrens spread in winter. {text}")
    for n, topic in enumerate(("Taxes", "Violins", "Compilers", "Bread", "Trains")):
        shelf.add(f"https://c{n}.example/", topic, f"{topic} explained.")

    def sidebar():
        shelf.settle()
        return shelf.library.answer(SidebarView("https://a.example/")).html

    assert "<h2>Related pages you have read</h2>" in sidebar()
    crawl(shelf, site.url)
    assert site.url in sidebar() and "<h2>Related pages</h2>" in sidebar()


def tagged(handler, markup):
    is_known = handler.headers.get("If-None-Match") == "1"
    return (304, {}, "") if is_known else (200, {"ETag": "1"}, markup)


def test_a_second_crawl_goes_no_further_into_a_calendar(web, shelf):
    def month(handler):
        number = int(handler.path.partition("=")[2] or 0)
        return tagged(handler, page(f"Month {number}", f"/?m={number + 1}"))

    site = web.serve({"/robots.txt": "", "/sitemap.xml": "", "*": month})
    first, second = (crawl(shelf, site.url, depth=500) for _ in range(2))
    assert (second.added, second.unchanged) == (0, first.added) and first.added < 50


def test_the_frames_of_a_frameset_are_followed_each_time(web, shelf):
    frameset = "<title>Manual</title><FRAMESET><frame src=toc><frame src=body></FRAMESET>"
    site = web.serve(
        {"/": lambda handler: tagged(handler, frameset), "/toc": page("Toc"), "/body": page("Body")}
    )
    assert [crawl(shelf, site.url).pages for _ in range(2)] == [3, 3]
