"""Provenance and pings travel with their pages."""

import pytest

from sour_schema.pings import ListPings, Ping
from sour_schema.robot import Crawl, GetProvenance
from tests.community.samples import foaf, rdf
from tests.formats.samples import exported, imported, new_shelf
from tests.robot.web import page
from tests.service.test_sync import in_folder, sync
from tests.support import files_holding


@pytest.fixture
def site(web, shelf):
    site = web.serve({"/qzjxk.html": page("Start", "a"), "/a": page("Walrus"), "/me": rdf(foaf())})
    shelf.library.answer(Crawl(f"{site.url}/qzjxk.html"))
    shelf.library.answer(Ping(f"{site.url}/me"))
    return site.url


@pytest.fixture
def other(tmp_path):
    with new_shelf(tmp_path / "other") as other:
        yield other


def traces(shelf, site):
    return shelf.library.answer(GetProvenance(f"{site}/a")), shelf.library.answer(ListPings())


def test_an_export_gives_them_back_but_only_a_trusted_file_is_believed(
    shelf, other, site, tmp_path
):
    path = exported(shelf, tmp_path / "all.cbl")
    other.add("https://a.example/", "Mine", "The library is not empty.")
    imported(other, path)
    assert traces(other, site) == (None, [])
    imported(other, path, trust=True)
    assert traces(other, site) == traces(shelf, site) and all(traces(other, site))


def test_an_export_of_one_page_does_not_name_the_page_that_led_to_it(shelf, site, tmp_path):
    assert "qzjxk" not in exported(shelf, tmp_path / "a.cbl", urls=[f"{site}/a"]).read_text()


def test_provenance_is_synced_and_loses_a_forgotten_address_everywhere(
    shelf, other, site, tmp_path
):
    (folder := tmp_path / "cloud").mkdir()
    sync(shelf, other, folder=str(folder))
    assert traces(other, site) == (traces(shelf, site)[0], [])
    other.forget(f"{site}/qzjxk.html")
    assert in_folder(folder, "qzjxk") == []
    sync(shelf, other)
    assert in_folder(folder, "qzjxk") == files_holding(other.home.root, "qzjxk") == []
    assert traces(other, site)[0] == traces(shelf, site)[0] is not None
