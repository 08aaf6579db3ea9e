"""Importing the browsers' own databases."""

import contextlib
import json
import sqlite3
import time
from datetime import UTC, datetime, timedelta

import pytest

from sour import SourError
from sour.install.profiles import find_profiles
from sour.install.system import System
from sour.service.importing import files
from sour.store import statements
from sour_schema import requests
from sour_schema.annotations import Tag
from sour_schema.bookmarks import Bookmark
from sour_schema.exchange import Import
from tests.formats.samples import (
    KELP,
    LOAF,
    MAY,
    MAY_S,
    OTTERS,
    chrome_time,
    chromium_history,
    contents,
    counts,
    database,
    imported,
    written,
)
from tests.support import files_holding, until

LINK, TYPED, FRAME = 0x30000000, 0x30000001, 0x30000003
CHAIN_START, CHAIN_END = 0x10000000, 0xA0000000
SEARCH = "https://duckduckgo.com/?q=sleepy+mammals"


@pytest.fixture
def history(tmp_path):
    urls = [
        (OTTERS, "Sea otters"),
        ("https://short.example/x", "Sea otters"),
        (SEARCH, "qzjxkresults"),
        ("https://mail.google.com/mail/u/0/", "qzjxkinbox"),
        (f"{KELP}?token=qzjxksecret", "Kelp forests"),
        ("chrome://settings/", "Settings"),
    ]
    visits = [(3, 0, 0, TYPED), (2, 5, 1, CHAIN_START), (1, 5, 2, CHAIN_END), (5, 60, 3, LINK)]
    visits += [(4, 70, 0, TYPED), (6, 80, 0, TYPED), (5, 90, 0, FRAME), (1, 9000, 0, TYPED)]
    return chromium_history(tmp_path / "History", urls, visits)


def test_chromiums_visits_keep_their_times_and_trails_under_the_privacy_rules(shelf, history):
    assert counts(imported(shelf, history)) == (4, 0, 4, 0)
    first, second = shelf.show(OTTERS).visit_details
    assert (first.at, first.how, first.from_url) == (MAY + timedelta(seconds=5), "link", SEARCH)
    assert (second.how, shelf.show(KELP).visit_details[0].from_url) == ("typed", OTTERS)
    assert shelf.find("sea otters") == [OTTERS] and OTTERS in shelf.find("sleepy")
    assert files_holding(shelf.home.root, "qzjxk") == []


def test_importing_again_or_from_takeout_changes_nothing(shelf, history, tmp_path):
    imported(shelf, history)
    before = contents(shelf)
    assert counts(imported(shelf, history)) == (0, 4, 4, 0)
    visit = {"url": OTTERS, "title": "Sea otters", "time_usec": (MAY_S + 5) * 10**6}
    assert imported(shelf, written(tmp_path, {"Browser History": [visit]})).present == 1
    assert contents(shelf) == before


def test_a_visit_that_was_captured_is_not_doubled_and_keeps_its_text(shelf, history):
    shelf.add(OTTERS, "Otters today", "They float.", at=MAY + timedelta(seconds=9001))
    assert imported(shelf, history).present == 1
    page = shelf.show(OTTERS)
    assert (len(page.visits), page.title, page.class_) == (2, "Otters today", "HTTPHTML")
    shelf.add(KELP, "Kelp", "It sways.")
    assert (shelf.show(KELP).class_, len(shelf.show(KELP).versions)) == ("HTTPHTML", 1)


def test_a_history_does_not_bring_back_what_was_forgotten_years_ago(shelf, history):
    imported(shelf, history)
    shelf.forget(OTTERS)
    shelf.library.write(lambda: shelf.library.db.run("update tombstones set until = '2020'"))
    shelf.reopen()
    shelf.forget("https://other.example/")
    assert imported(shelf, history).reasons["you asked to forget it"] == 2
    assert files_holding(shelf.home.root, "otters.example") == []


def test_an_interrupted_import_is_finished_by_running_it_again(shelf, other_shelf, tmp_path):
    urls = [(f"{OTTERS}{n}", f"Otter {n}") for n in range(300)]
    visits = [(n % 300 + 1, n, n, LINK) for n in range(9000)]
    path = chromium_history(tmp_path / "History", urls, visits)

    def interrupt(_):
        if shelf.library.status().visits:
            raise SourError("unavailable", "Stopped.")

    with pytest.raises(SourError):
        shelf.library.answer(Import([str(path)]), interrupt)
    done = imported(shelf, path)
    assert 0 < done.present < done.present + done.added == 9000
    imported(other_shelf, path)
    assert contents(shelf) == contents(other_shelf)
    assert not list((shelf.home.run / "scratch").iterdir())


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_locked_database_is_read_as_committed_and_left_untouched(shelf, history, journal):
    with contextlib.closing(sqlite3.connect(history, isolation_level=None)) as browser:
        browser.executescript(
            f"""pragma locking_mode = exclusive; pragma journal_mode = {journal};
            insert into urls values (9, '{LOAF}', 'Loaf');
            insert into visits values (99, 9, {chrome_time(MAY)}, 0, {TYPED});
            pragma cache_size = 1; begin; update urls set title = 'Unfinished' || zeroblob(99999);"""
        )
        before = {path: path.read_bytes() for path in history.parent.glob("History*")}
        assert len(before) == 2
        imported(shelf, history)
        assert {path: path.read_bytes() for path in history.parent.glob("History*")} == before
    assert shelf.show(LOAF).title == "Loaf"


def test_firefox_gives_history_and_bookmarks_with_folders_and_tags(shelf, tmp_path):
    at = MAY_S * 10**6
    path = database(
        tmp_path / "places.sqlite",
        """create table moz_places (id integer primary key, url, title);
        create table moz_historyvisits (id, from_visit, place_id, visit_date, visit_type);
        create table moz_bookmarks (id, type, fk, parent, position, title, dateAdded, guid)""",
        moz_places=[(1, OTTERS, "Otters"), (2, "http://kelp.example/", None), (3, KELP, "Kelp")],
        moz_historyvisits=[(1, 0, 1, at, 2), (2, 1, 2, at + 10**7, 1), (3, 2, 3, at + 10**7, 5)],
        moz_bookmarks=[
            (1, 2, None, 0, 0, "", at, "root________"),
            (2, 2, None, 1, 0, "toolbar", at, "toolbar_____"),
            (3, 2, None, 1, 1, "tags", at, "tags________"),
            (4, 2, None, 2, 0, "Sea", at, "a"),
            (5, 2, None, 3, 0, "mammals", at, "b"),
            (6, 1, 1, 4, 0, "My otters", at, "c"),
            (7, 1, 1, 5, 0, None, at, "d"),
        ],
    )
    assert counts(imported(shelf, path)) == (3, 0, 1, 0)
    assert shelf.show(KELP).visit_details[0].from_url == OTTERS
    marked = Bookmark(OTTERS, ["Bookmarks Toolbar", "Sea"], "My otters", MAY)
    assert statements.every(shelf.library.db, Bookmark) == [marked]
    assert statements.every(shelf.library.db, Tag) == [Tag(OTTERS, "mammals")]


def test_safari_counts_its_time_from_2001(shelf, tmp_path):
    at = MAY_S - 978_307_200
    path = database(
        tmp_path / "History.db",
        """create table history_items (id, url);
        create table history_visits (id, history_item, visit_time, title, redirect_destination)""",
        history_items=[(1, "http://otters.example/"), (2, OTTERS)],
        history_visits=[(1, 1, at, "", 2), (2, 2, float(at), "Otters", None)],
    )
    assert counts(imported(shelf, path)) == (1, 0, 1, 0)
    assert (shelf.show(OTTERS).visits, shelf.show(OTTERS).title) == ([MAY], "Otters")


def test_a_site_kept_by_address_alone_loses_its_titles(shelf, history):
    shelf.library.answer(requests.SetRule("otters.example", "address_only"))
    imported(shelf, history)
    assert (shelf.show(OTTERS).title, files_holding(shelf.home.root, "Sea otters")) == ("", [])


def test_every_profile_is_offered_and_the_one_in_use_first(tmp_path):
    chrome, firefox = tmp_path / ".config/google-chrome", tmp_path / ".mozilla/firefox"
    made = [
        chrome / "Default/History",
        chrome / "Profile 2/History",
        chrome / "Profile 2/Bookmarks",
    ]
    made += [firefox / f"{name}/places.sqlite" for name in ("a.old", "b.work", "c.unlisted")]
    for file in [*made, firefox / "b.work/places.sqlite-wal"]:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    state = {"last_used": "Profile 2", "info_cache": {"Profile 2": {"name": "Home"}}}
    (chrome / "Local State").write_text(json.dumps({"profile": state}))
    (firefox / "profiles.ini").write_text(
        "[Install1]\nDefault=a.old\n[Profile0]\nName=old\nPath=a.old\n[Profile1]\nName=work\nPath=b.work\n"
    )
    found = find_profiles(System("linux", tmp_path, {}))
    assert [(p.browser, p.name, p.in_use, len(p.files)) for p in found] == [
        ("Chrome", "Home", True, 2),
        ("Chrome", "Default", False, 1),
        ("Firefox", "work", True, 1),
        ("Firefox", "old", False, 1),
        ("Firefox", "c.unlisted", False, 1),
    ]


def test_a_long_history_is_searchable_on_return_and_classified_later(shelf, history, monkeypatch):
    monkeypatch.setattr(files, "_MOST_TITLES_CLASSIFIED", 1)
    assert "in the background" in imported(shelf, history).notices[0]
    assert shelf.library.answer(requests.Search("forests")).hits[0].url == KELP
    until(lambda: not shelf.library.status().waiting_for_facets)


def test_a_profiles_folder_gives_its_history_and_passes_over_other_databases(shelf, history):
    (profile := history.with_name("Default")).mkdir()
    history.rename(profile / "History")
    database(profile / "Cookies", "create table cookies (value)")
    assert counts(imported(shelf, profile)) == (4, 0, 5, 0)


def test_visits_made_during_a_pause_stay_out(shelf, tmp_path):
    def read_now(url):
        time.sleep(0.003)
        at = datetime.now(UTC).timestamp()
        time.sleep(0.003)
        return {"url": url, "title": "A page", "time_usec": int(at * 10**6)}

    visits = [read_now(OTTERS)]
    for paused, url in [(True, "https://qzjxk.example/"), (False, KELP), (True, OTTERS)]:
        shelf.library.answer(requests.SetPaused(paused))
        visits.append(read_now(url))
    done = imported(shelf, written(tmp_path, {"Browser History": visits}))
    assert (done.added, done.reasons) == (2, {"capture was paused": 2})
    assert files_holding(shelf.home.root, "qzjxk") == []


def test_sign_in_addresses_stay_out_unless_the_site_is_allowed(shelf, tmp_path):
    private = ["login?next=/a", "users/sign_in", "wp-login.php", "checkout/pay", "oauth/authorize"]
    public = ["wiki/Login", "actions/checkout", "login-tips", "docs/cli/auth/login", "?q=/login"]
    urls = [f"{OTTERS}{path}" for path in private + public] + ["https://sso.uni.example/"]
    visits = [(number + 1, number, 0, TYPED) for number in range(len(urls))]
    path = chromium_history(tmp_path / "History", [(url, "A page") for url in urls], visits)
    assert counts(imported(shelf, path)) == (5, 0, 6, 0)
    assert all(shelf.library.page(f"{OTTERS}{path}") for path in public)
    shelf.library.answer(requests.SetRule("otters.example", "allow"))
    assert counts(imported(shelf, path)) == (5, 5, 1, 0)
