"""Collections: their sources, refreshes, schedules, suggestions and files."""

import contextlib
import json

import pytest

from sour.model.errors import SourError
from sour.model.home import Home
from sour.service.robot.refreshing import Schedules
from sour.store import refreshes
from sour_schema import collections as c
from sour_schema.exchange import Import
from sour_schema.views import ManagerView
from tests.robot.web import PUBLIC, moved, page
from tests.support import Shelf, files_holding, until

XML = {"Content-Type": "application/xml"}
FEEDS = [
    ({}, '<?xml version="1.0"?><rss><item><guid>{}</guid></item></rss>'),
    (XML, "<rss><channel><link>/</link><item><link>{}</link></item></channel></rss>"),
    (
        XML,
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/e"/><link href="{}"/></entry></feed>',
    ),
    ({"Content-Type": "application/feed+json"}, '{{"version": "1", "items": [{{"url": "{}"}}]}}'),
]


def collect(shelf, *urls, name="Seals", **options):
    shelf.library.answer(c.AddSources(name, list(urls), **options))
    return shelf.library.answer(c.RefreshCollection(name, delay=0))


def idle(shelf):
    schedules = shelf.library.chore(Schedules)
    schedules.busy = True
    schedules.wake()
    until(lambda: not schedules.busy)


def test_a_collection_is_searched_alone_and_one_bad_source_spoils_nothing(web, shelf, tmp_path):
    pages = {
        "/docs": moved("/docs/"),
        "/docs/": page("Walrus tusks"),
        "/one": page("Walrus diet", "/two"),
    }
    site = web.serve(pages)
    (folder := tmp_path / "notes").mkdir()
    (folder / "note.txt").write_text("A walrus note.")
    shelf.add(f"{site.url}/elsewhere", "Walrus gossip", "Read, but not trusted.")
    shelf.library.answer(c.AddSources("Seals", [f"{site.url}/one"], "page"))
    done = collect(shelf, f"{site.url}/dead/", f"{site.url}/docs", folder.as_uri(), name="seals")
    assert (done.added, done.failed) == (3, 1) and "/two" not in site.paths
    wanted = {f"{site.url}/docs/", f"{site.url}/one", (folder / "note.txt").as_uri()}
    assert set(shelf.find("walrus in:seals")) == wanted
    shelf.library.answer(c.RemoveSources("Seals", [folder.as_uri()]))
    assert len(shelf.find("walrus in:seals")) == 2
    shelf.library.answer(c.DeleteCollection("Seals"))
    with pytest.raises(SourError, match="no collection"):
        shelf.find("walrus in:seals")
    assert len(shelf.find("walrus")) == 4


@pytest.mark.parametrize(("headers", "feed"), FEEDS)
def test_a_feed_grows_the_collection_by_its_entries_alone(web, shelf, headers, feed):
    blog = web.serve({"/1": page("Walrus one", "/linked"), "/2": page("Walrus two")})
    blog.pages["/short"] = moved("/2")
    site = web.serve({"/feed": (200, headers, feed.format(f"{blog.url}/1"))})
    shelf.add(f"{site.url}/other", "Walrus", "Beside the feed.")
    collect(shelf, f"{site.url}/feed")
    site.pages["/feed"] = (200, headers, feed.format(f"{blog.url}/short"))
    assert shelf.library.answer(c.RefreshCollection("Seals")).added == 1
    assert set(shelf.find("walrus in:seals")) == {f"{blog.url}/1", f"{blog.url}/2"}
    assert "/linked" not in blog.paths


def test_a_schedule_runs_when_it_is_due_and_not_before(web, shelf):
    site, library = web.serve({"/": page("Walrus")}), shelf.library
    library.answer(c.AddSources("Seals", [site.url]))
    idle(shelf)
    assert site.asked == []
    library.answer(c.ScheduleCollection("Seals", 24))
    until(lambda: library.answer(c.GetCollection("Seals")).refreshed_at)
    idle(shelf)
    assert site.paths.count("/") == 1
    site.pages["/"] = page("Narwhal")
    library.edit(lambda: refreshes.update(library.db, "Seals", at="2020-01-01"))
    until(lambda: shelf.find("narwhal in:seals"))


def test_a_file_starts_no_request_and_reaches_nothing_local(web, shelf, tmp_path):
    own, local = web.serve({"/": page("Own")}), web.serve({"/": page("Router")})
    outside = web.serve({"/": page("Outside")}, "outside.test", PUBLIC)
    shelf.library.answer(c.AddSources("Mine", [own.url]))
    records = [{"type": "collection", "name": "Theirs", "every_hours": 1}] + [
        {"type": "collection_source", "collection": name, "url": url}
        for name in ("Mine", "Theirs")
        for url in (local.url, outside.url, tmp_path.as_uri() + "/")
    ]
    (file := tmp_path / "gift.cbl").write_text("\n".join(map(json.dumps, records)))
    assert shelf.library.answer(Import([str(file)], True)).added == 7
    shelf.library.answer(c.ScheduleCollection("Mine", 1))
    until(lambda: shelf.library.answer(c.GetCollection("Mine")).refreshed_at)
    idle(shelf)
    assert own.asked and not local.asked and not outside.asked
    done = shelf.library.answer(c.RefreshCollection("Theirs", delay=0))
    assert (done.added, done.failed, local.asked) == (1, 2, [])


def test_a_source_that_was_public_is_not_followed_inwards_later(web, shelf):
    inside = web.serve({"/": page("Router")}, "turncoat.test", "10.0.0.5")
    site = web.serve({"/": page("Blog")}, "turncoat.test", PUBLIC)
    collect(shelf, site.url)
    web.names["turncoat.test"] = ["10.0.0.5"]
    assert (shelf.library.answer(c.RefreshCollection("Seals")).failed, inside.asked) == (1, [])


def test_suggestions_come_from_links_in_the_text_with_a_reason(web, shelf):
    menu = '<nav><a href="http://sponsor.test/">Sponsor</a></nav>'
    first = web.serve(
        {"/": menu + page("First", "http://ice.test/docs/a", "http://rare.test/", "/")}
    )
    second = web.serve({"/": menu + page("Second", "http://ice.test/docs/b", first.url)})
    collect(shelf, first.url, second.url)
    found = shelf.library.answer(c.SuggestSources("Seals"))
    assert [one.url for one in found] == ["http://ice.test/docs/", "http://rare.test/"]
    assert found[0].reason.startswith("2 pages of 2 sources link to it")
    shelf.library.answer(c.RemoveSources("Seals", [found[0].url], suggested=True))
    assert shelf.library.answer(c.SuggestSources("Seals")) == found[1:]


def test_a_shared_file_holds_the_robots_texts_and_nothing_of_the_reader(web, shelf, tmp_path):
    blog = web.serve({"/post": page("Walrus post")})
    feed = (200, XML, FEEDS[0][1].format(f"{blog.url}/post"))
    site = web.serve({"/docs/": page("Walrus manual"), "/feed": feed})
    collect(shelf, f"{site.url}/docs/", f"{site.url}/feed")
    shelf.add(f"{site.url}/docs/", "Walrus manual", "Signed in as Zebulon, with much more to say.")
    shelf.add(f"{site.url}/docs/mine", "Walrus", "Only for Zebulon.")
    file = tmp_path / "seals.cbl"
    (thesis := tmp_path / "thesis.txt").write_text("Mine")
    with pytest.raises(SourError, match="not an earlier export"):
        shelf.library.answer(c.ShareCollection("Seals", str(thesis)))
    assert shelf.library.answer(c.ShareCollection("Seals", str(file))).pages == 2
    assert "Zebulon" not in file.read_text()
    (home := Home(tmp_path / "other")).create()
    with contextlib.closing((other := Shelf(home)).library):
        other.library.answer(Import([str(file)]))
        assert set(other.find("walrus in:seals")) == {f"{site.url}/docs/", f"{blog.url}/post"}
        assert other.library.status().visits == 0


def test_a_forgotten_source_leaves_every_file(web, shelf):
    site = web.serve({"/zanzibar/": page("Start")})
    collect(shelf, f"{site.url}/zanzibar/")
    shelf.forget(site="127.0.0.1")
    assert files_holding(shelf.home.root, "zanzibar") == []


def test_the_manager_lists_collections_and_crawls(web, shelf):
    site = web.serve({"/": page("Start", "http://ice.test/", "a"), "/a": page("Leaf")})
    collect(shelf, site.url)
    assert "Found on" in shelf.library.answer(ManagerView({"page": f"{site.url}/a"})).html
    listed = shelf.library.answer(ManagerView({"view": "collections"})).html
    assert "Seals" in listed and "Done" in listed
    assert (
        "ice.test"
        in shelf.library.answer(ManagerView({"view": "collection", "name": "Seals"})).html
    )
