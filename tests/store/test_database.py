"""Opening a database of another release, or a damaged one, loses nothing."""

import contextlib
import sqlite3
from itertools import takewhile

import pytest

from sour import SourError
from sour.model.objects import url_key
from sour.store import statements
from sour.store.database import open_database
from sour.store.migrations import STEPS
from sour.store.tombstones import against_offer
from sour_schema.rules import SiteRule, Unrelated

URL = "https://a.example/"


@pytest.fixture
def filled(shelf):
    shelf.add(URL, "Otters", "They float.")
    shelf.library.close()
    return shelf.home


def next_release(statement):
    return STEPS | {"later_step": f"update pages set title = 'changed';\n{statement};"}


def titles(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute("select title from pages").fetchall()


def test_a_migration_takes_a_backup_first(filled):
    open_database(filled, next_release("create table more (x)")).close()
    assert titles(filled.backups / "before-later_step.db") == [("Otters",)]
    assert titles(filled.database) == [("changed",)]


def test_a_failed_migration_changes_nothing(filled):
    with pytest.raises(SourError):
        open_database(filled, next_release("not sql"))
    assert titles(filled.database) == [("Otters",)]


def test_a_database_from_a_newer_release_is_refused_untouched(filled, run):
    open_database(filled, next_release("create table more (x)")).close()
    before = filled.database.read_bytes()
    (line,) = run("status", status=1).stderr.splitlines()
    assert "newer release" in line and "Update SOUR" in line
    assert filled.database.read_bytes() == before


def test_a_damaged_database_is_reported_and_left_alone(filled, run):
    damaged = b"rubbish" + filled.database.read_bytes()[7:]
    filled.database.write_bytes(damaged)
    assert "damaged" in run("status", status=1).stderr
    assert filled.database.read_bytes() == damaged


def test_an_old_sqlite_is_refused_in_one_line(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SourError, match=r"3\.35 or later"):
        open_database(home)


def earlier_release(home, lacking):
    steps = dict(takewhile(lambda step: step[0] != lacking, STEPS.items()))
    return contextlib.closing(open_database(home, steps))


def test_a_page_barred_from_the_robot_or_from_directories_stays_barred(home):
    with earlier_release(home, "lasting_tombstones") as db, db.transaction():
        db.run("insert into robot_bars values (?)", url_key(URL))
        db.run("insert into community_bars values (?)", url_key(f"{URL}b"))
    with contextlib.closing(open_database(home)) as db:
        assert [len(against_offer(db, URL + end)) for end in ("", "b", "c")] == [1, 1, 0]


def test_rules_and_pairs_of_the_first_layout_become_statements(home):
    with earlier_release(home, "statements") as db, db.transaction():
        for url in (URL, f"{URL}b"):
            db.run(
                "insert into pages (url, url_key, host, class, media_type, inserted_by, inserted_at, last_read) values (?, 0, '', '', '', '', '', '')",
                url,
            )
        db.run("insert into not_related values (1, 2), (2, 1)")
        db.run("insert into site_rules values ('bank.example', 'block')")
    with contextlib.closing(open_database(home)) as db:
        assert statements.get(db, SiteRule, "bank.example") == SiteRule("bank.example", "block")
        assert statements.get(db, Unrelated, URL, f"{URL}b") == Unrelated(URL, f"{URL}b")
