"""Crawls of sites on loopback, and of sites behind made-up names."""

import gzip
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from sour.model.errors import SourError
from sour_schema.requests import SetRule
from sour_schema.robot import Crawl, GetProvenance, ListCrawls, StopCrawl
from tests.robot.web import PUBLIC, moved, page, stored
from tests.support import files_holding, until


def crawl(shelf, url, **options):
    return shelf.library.answer(Crawl(url, **{"delay": 0} | options))


def test_it_stays_on_the_host_and_under_the_folder_and_marks_pages_unread(web, shelf):
    other = web.serve({"/": page("Other")})
    links = ["b.html", "../up.html", "/docs-old/x.html", other.url, "http://outside.test/", "x.png"]
    site = web.serve({"/docs/": page("Start", *links), "/docs/b.html": page("Walrus", "./")})
    done = crawl(shelf, f"{site.url}/docs/")
    assert (done.added, done.failed, other.asked, set(web.connected)) == (2, 0, [], {"127.0.0.1"})
    assert set(site.paths) == {"/robots.txt", "/sitemap.xml", "/docs/", "/docs/b.html"}
    url = f"{site.url}/docs/b.html"
    assert shelf.find("walrus") == [url]
    assert (shelf.show(url).visits, shelf.library.status().pages) == ([], 2)
    came = shelf.library.answer(GetProvenance(url))
    assert (came.source_url, came.found_on) == (f"{site.url}/docs/",) * 2


@pytest.mark.parametrize(
    ("limit", "count"),
    [({"depth": 0}, 1), ({"depth": 2}, 7), ({"max_pages": 5}, 5), ({"max_megabytes": 1}, 3)],
)
def test_it_keeps_to_its_limits(web, shelf, limit, count):
    def node(handler):
        name = handler.path.strip("/")
        padding = f"<!--{'x' * 400_000}-->"
        return page(f"Node {name}", f"/{name}a", f"/{name}b") + padding

    site = web.serve({"/robots.txt": "", "/sitemap.xml": "", "*": node})
    done = crawl(shelf, site.url, **limit)
    assert count <= done.added <= count + 4 * ("max_megabytes" in limit)
    assert bool(done.notices) == ("depth" not in limit)


def test_it_obeys_robots_txt_noindex_and_nofollow(web, shelf):
    meta = '<meta name="ROBOTS" content="{}">'.format
    names = ["closed/a", "closed/open", "noindex", "nofollow", "header", "theirs", "via"]
    site = web.serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: sour\nDisallow: /closed\nAllow: /closed/open",
            "/": page("Start", *names) + '<a rel="nofollow" href="shunned">x</a>',
            "/noindex": meta("noindex") + page("Unlisted", "behind"),
            "/nofollow": meta("index, nofollow") + page("End", "beyond"),
            "/header": (200, {"X-Robots-Tag": "noindex"}, page("Header")),
            "/theirs": (200, {"X-Robots-Tag": "otherbot: nofollow, noindex"}, page("Theirs")),
            "/via": moved("/closed/b"),
            "/closed/open": page("Open"),
            "/behind": page("Behind"),
        }
    )
    done = crawl(shelf, site.url)
    assert stored(shelf, site) == {"/", "/closed/open", "/nofollow", "/theirs", "/behind"}
    assert not {"/closed/a", "/closed/b", "/beyond", "/shunned"} & set(site.paths)
    assert done.reasons == {"robots.txt forbids it": 2, "it asks not to be indexed": 2}


def test_a_failing_robots_txt_allows_nothing(web, shelf):
    site = web.serve({"/robots.txt": (503, {}, ""), "/": page("Start")})
    with pytest.raises(SourError, match=r"robots\.txt is failing"):
        crawl(shelf, site.url)
    assert set(site.paths) == {"/robots.txt"}


@pytest.mark.parametrize(("robots", "delay"), [("User-agent: *\nCrawl-delay: 0.15", 0), ("", 0.15)])
def test_it_pauses_between_requests(web, shelf, robots, delay):
    site = web.serve({"/robots.txt": robots, "/": page("Start", "a", "b", "c"), "*": page("Leaf")})
    crawl(shelf, site.url, delay=delay)
    assert len(site.asked) == 6
    assert min(later.at - first.at for first, later in pairwise(site.asked)) >= 0.15


def test_a_public_site_is_given_a_second_by_default(web, shelf):
    site = web.serve({"/": page("Start")}, "outside.test", PUBLIC)
    crawl(shelf, site.url, delay=None, depth=0)
    assert site.asked[1].at - site.asked[0].at >= 1


def test_it_waits_as_told_and_tries_again_ever_later(web, shelf):
    answers = iter([(429, {"Retry-After": 1}, ""), (500, {}, ""), (502, {}, ""), page("At last")])
    site = web.serve({"/": lambda _: next(answers)})
    assert crawl(shelf, site.url, depth=0).added == 1
    waits = [later.at - first.at for first, later in pairwise(site.asked[1:])]
    assert all(wait >= least for wait, least in zip(waits, (1, 0.04, 0.08), strict=True))


def test_a_long_retry_after_puts_the_rest_off_until_the_next_run(web, shelf):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=2), usegmt=True)
    site = web.serve({"/": page("Start", "a"), "/a": (503, {"Retry-After": later}, "")})
    done = crawl(shelf, site.url)
    assert (done.added, site.paths.count("/a")) == (1, 1)
    assert done.left and "pause of 120 minutes" in done.notices[0]
    site.pages["/a"] = page("Back")
    assert (crawl(shelf, site.url).added, site.paths.count("/")) == (2, 1)


def test_it_reads_sitemaps_that_are_nested_and_packed(web, shelf):
    def sitemap(kind, item, *urls):
        places = "".join(f"<{item}><loc>{url}</loc></{item}>" for url in urls)
        return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{places}</{kind}>'

    site = web.serve({"/docs/": page("Start"), "/docs/orphan": page("Orphan")})
    urls = [f"{site.url}/docs/orphan", f"{site.url}/else", "http://outside.test/", "file:///etc/x"]
    site.pages |= {
        "/robots.txt": f"Sitemap: {site.url}/all.xml\nSitemap: http://outside.test/map.xml",
        "/all.xml": sitemap("sitemapindex", "sitemap", f"{site.url}/one.gz", f"{site.url}/all.xml"),
        "/one.gz": (200, {}, gzip.compress(sitemap("urlset", "url", *urls).encode())),
    }
    assert crawl(shelf, f"{site.url}/docs/").failed == 0
    assert stored(shelf, site) == {"/docs/", "/docs/orphan"}


def test_it_fetches_again_only_what_changed_and_goes_on_through_the_rest(web, shelf):
    def start(handler):
        is_known = handler.headers["If-None-Match"] == '"1"'
        return (304, {}, "") if is_known else (200, {"ETag": '"1"'}, page("Start", "a"))

    dated = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    site = web.serve({"/": start, "/a": (200, dated, page("Walrus"))})
    crawl(shelf, site.url)
    site.pages["/a"] = page("Narwhal")
    done = crawl(shelf, site.url)
    assert (done.added, done.changed, done.unchanged) == (0, 1, 1)
    asked = [one.headers for one in site.asked if one.path == "/a"][1]
    assert asked["If-Modified-Since"] == dated["Last-Modified"]
    assert shelf.show(f"{site.url}/a").title == "Narwhal"


def calendar(handler):
    month = int(handler.path.partition("=")[2] or 1000)
    return page(f"Month {month}", f"?m={month + 1}", f"?m={month - 1}")


@pytest.mark.parametrize(
    "trap",
    [
        calendar,
        lambda handler: page(f"In {handler.path}", "again/"),
        lambda handler: page("Session", f"/s{time.monotonic_ns()}x", f"/s{time.monotonic_ns()}y"),
    ],
)
def test_it_escapes_link_traps(web, shelf, trap):
    site = web.serve({"/robots.txt": "", "*": trap})
    done = crawl(shelf, site.url, depth=1000)
    assert len(site.asked) < 80 and done.skipped and not done.left


def test_the_start_may_redirect_anywhere_and_a_later_page_may_not(web, shelf):
    pages = {
        "/v2/": '<meta http-equiv="refresh" content="0; url=en/">',
        "/v2/en/": page("Start", "old", "new", "away"),
        "/v2/en/old": moved("new"),
        "/v2/en/new": page("New"),
        "/v2/en/away": moved("/blog"),
    }
    site = web.serve(pages, "www.outside.test", PUBLIC)
    web.serve({"/": moved(f"{site.url}/v2/")}, "outside.test", "93.184.216.35")
    assert crawl(shelf, "http://outside.test/").pages == 2
    assert stored(shelf, site) == {"/v2/en/", "/v2/en/new"} and "/blog" not in site.paths


def test_no_link_or_redirect_leads_from_a_public_site_inwards(web, shelf, tmp_path):
    (secret := tmp_path / "secret.html").write_text(page("Secret"))
    inside, local = web.serve({"*": page("Secret")}, "inside.test", "10.0.0.5"), web.serve({})
    targets = [inside.url, local.url, "http://10.0.0.5/", secret.as_uri()]
    hops = {f"/to{n}": moved(target) for n, target in enumerate(targets)}
    hops["/meta"] = f'<meta http-equiv="refresh" content="0;{inside.url}/m">'
    site = web.serve({"/": page("Start", *targets, *hops)} | hops, "outside.test", PUBLIC)
    assert crawl(shelf, site.url, within="anywhere").added == 1
    assert set(web.connected) == {PUBLIC}
    with pytest.raises(SourError, match="not a public address"):
        crawl(shelf, f"{site.url}/to0")


def test_a_public_page_cannot_lead_back_to_the_private_site_that_led_to_it(web, shelf):
    inside = web.serve({"/": page("Start", "http://outside.test/"), "/admin": page("Admin")})
    web.serve({"/": page("Outside", f"{inside.url}/admin")}, "outside.test", PUBLIC)
    assert crawl(shelf, inside.url, within="anywhere").added == 2
    assert "/admin" not in inside.paths


def test_a_folder_is_read_whole_but_nothing_hidden_or_outside_it(shelf, tmp_path):
    folder, outside = tmp_path / "my notes", tmp_path / "outside.html"
    (folder / "deep").mkdir(parents=True)
    outside.write_text(page("Outside"))
    (folder / "index.html").write_text(
        page("Start", "../outside.html", ".hidden.html", "http://x.test/")
    )
    (folder / ".hidden.html").write_text(page("Hidden"))
    (folder / "deep/note.md").write_text("# Note\n\nAbout walruses.")
    (folder / "alias.html").symlink_to(outside)
    (folder / "deep/loop").symlink_to(folder)
    assert crawl(shelf, folder.as_uri()).added == 2
    assert shelf.find("walruses") == [(folder / "deep/note.md").as_uri()]
    assert crawl(shelf, folder.as_uri()).unchanged == 2


def test_privacy_rules_and_actions_hold_for_the_robot(web, shelf):
    blocked = web.serve({"*": page("Blocked")}, "blocked.test", "93.184.216.35")
    form = '<title>Sign in</title><form><input type="password"></form><a href="behind">x</a>'
    start = page("Start", blocked.url, "/logout", "/form", "/sql-delete.html")
    site = web.serve({"/": start, "/form": form, "*": page("Delete")}, "outside.test", PUBLIC)
    shelf.library.answer(SetRule("blocked.test", "block"))
    crawl(shelf, site.url, within="anywhere")
    assert stored(shelf, site) == {"/", "/sql-delete.html"}
    assert not blocked.asked and not {"/logout", "/behind"} & set(site.paths)
    with pytest.raises(SourError, match="you blocked this site"):
        crawl(shelf, blocked.url)


def test_a_forgotten_page_stays_out_of_crawls_until_it_is_asked_for(web, shelf):
    site = web.serve({"/": page("Start", "a"), "/a": page("Walrus")})
    crawl(shelf, site.url)
    shelf.forget(f"{site.url}/a")
    assert crawl(shelf, site.url).reasons == {"you asked to forget it": 1}
    assert (crawl(shelf, site.url).added, site.paths.count("/a")) == (0, 1)
    assert crawl(shelf, site.url, forgotten=True).added == 1
    assert crawl(shelf, site.url).reasons == {}


def test_forgetting_a_site_ends_its_crawl_and_leaves_no_address_of_it(web, shelf):
    links = [f"zanzibar{n}" for n in range(50)]
    tagged = (200, {"ETag": "zanzibar"}, page("Start", *links))
    site = web.serve({"/zanzibar": tagged, "*": lambda h: page(h.path)}, "outside.test", PUBLIC)
    crawl(shelf, f"{site.url}/zanzibar", delay=0.1, wait=False)
    until(lambda: shelf.library.status().pages >= 2)
    shelf.forget(site="outside.test")
    until(lambda: not shelf.library.busy)
    assert shelf.library.status().pages == 0 and len(site.asked) < 50
    assert files_holding(shelf.home.root, "zanzibar") == []
    assert crawl(shelf, f"{site.url}/zanzibar").added == 51


def test_a_crawl_in_the_background_goes_on_after_a_restart_and_can_be_stopped(web, shelf):
    site = web.serve({"/": page("Start", *map(str, range(200))), "*": lambda h: page(h.path)})
    crawl(shelf, site.url, delay=0.05, wait=False)
    until(lambda: shelf.library.status().pages >= 2)
    shelf.reopen()
    before = shelf.library.status().pages
    until(lambda: shelf.library.status().pages > before)
    with pytest.raises(SourError, match="already"):
        crawl(shelf, site.url)
    shelf.library.answer(StopCrawl(site.url))
    until(lambda: shelf.library.answer(ListCrawls())[0].state == "stopped")
    assert site.paths.count("/") == 1 and shelf.library.answer(ListCrawls())[0].tally.left
