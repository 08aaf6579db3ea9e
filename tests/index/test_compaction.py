"""A compacted text index is what a rebuilt one would be."""

import contextlib
import errno
import os
import random
import shutil
import sqlite3
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import tantivy

from sour.index import compaction, generation
from sour.index.segments import TERMS, segments_in
from sour.model.kept import Tombstone
from sour.store import statements
from sour.store.forgetting import forget_as_told
from sour.store.packing import stamp
from sour.store.tombstones import subject_of
from sour_schema import requests
from sour_schema.annotations import Note
from tests.support import article, until, visit

FIELDS = ("words", "title", "url", "note", "body", "aside", "tags", "links")
URLS = [f"https://site{number % 3}.example/{number}" for number in range(12)]


@pytest.fixture(autouse=True)
def indexed(monkeypatch):
    """The pages that are given to any index, in a library that is compacted however small."""
    monkeypatch.setattr(compaction, "LEAST_PAGES", 0)
    found, add = [], generation.Generation.add

    def noting(self, sources):
        found.append(sources.page.url)
        add(self, sources)

    monkeypatch.setattr(generation.Generation, "add", noting)
    return found


def folder_of(shelf):
    shelf.settle()
    until(lambda: not shelf.library.busy)
    (folder,) = shelf.home.index.glob("text-*")
    return folder


def contents(shelf):
    """The dictionary counts deleted entries too."""
    folder = folder_of(shelf)
    searcher = tantivy.Index.open(str(folder)).searcher()
    with contextlib.closing(sqlite3.connect(folder / TERMS)) as db:
        vectors = db.execute("select * from terms").fetchall()
    terms = {field: dict(searcher.terms_with_prefix(field, "")) for field in FIELDS}
    return searcher.num_docs, terms, vectors


def fill(shelf):
    for url in URLS:
        shelf.add(url, "Walrus", f"Tusks of {url}.")
    shelf.settle()


def browse(shelf, chance):
    def word():
        return f"w{chance.randrange(40)}x"

    came = None
    for day in range(1, 29):
        links = [f'See <a href="{url}">{word()}</a>.' for url in chance.sample(URLS, 2)]
        url = chance.choice([*URLS, f"https://search.example/?q={word()}"])
        seen = visit(f"2026-02-{day:02}T12:00:00Z", how="link", from_visit=came)
        shelf.read(url, article(word(), f"{word()} {word()}.", *links), seen)
        came = seen.id
        if chance.random() < 0.4:
            shelf.settle()


@pytest.mark.parametrize("seed", range(4))
def test_after_forgetting_it_holds_just_what_a_rebuild_would(shelf, seed, caplog):
    chance = random.Random(seed)
    browse(shelf, chance)
    shelf.settle()
    stored = [url for url in URLS if shelf.library.find_page(url)]
    assert shelf.forget(*chance.sample(stored, 3)).pages == 3
    shelf.forget(**chance.choice([{"site": "search.example"}, {"since": "2026-02-20"}]))
    compacted = contents(shelf)
    assert "failed" not in caplog.text
    shelf.library.close()
    shutil.rmtree(shelf.home.index)
    shelf.reopen()
    assert compacted == contents(shelf)


def test_forgetting_indexes_no_other_page_again(shelf, indexed):
    fill(shelf)
    before = folder_of(shelf)
    indexed.clear()
    shelf.forget(URLS[0])
    assert (indexed, before.exists()) == ([], False)
    shelf.reopen()
    assert sorted(shelf.find("walrus", limit=20)) == sorted(URLS[1:])
    assert indexed == []


def test_a_page_read_or_forgotten_meanwhile_is_not_missed(shelf):
    fill(shelf)
    shelf.library.answer(requests.Forget([URLS[0]]))
    until(lambda: len([*shelf.home.index.glob("text-*")]) == 2)
    shelf.add("https://new.example/", "Beluga", "Read just now.")
    assert shelf.find("beluga") == ["https://new.example/"]
    shelf.forget(URLS[1])
    pages, terms, vectors = contents(shelf)
    assert (pages, len(vectors)) == (11, 11)
    assert (terms["words"]["walrus"], terms["words"]["beluga"]) == (10, 1)


def test_damage_is_not_carried_into_the_next_index(shelf, indexed):
    fill(shelf)
    for path in folder_of(shelf).glob("*.pos"):
        with path.open("r+b") as file:
            file.write(bytes([path.read_bytes()[0] ^ 1]))
    indexed.clear()
    shelf.forget(URLS[0])
    assert sorted(indexed) == sorted(URLS[1:])


def test_without_room_for_a_copy_it_is_rebuilt(shelf, indexed, monkeypatch):
    fill(shelf)
    usage = shutil.disk_usage(shelf.home.root)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    indexed.clear()
    shelf.forget(URLS[0])
    assert sorted(indexed) == sorted(URLS[1:])


def test_if_no_process_can_be_started_it_is_rebuilt_beside_the_live_one(
    shelf, indexed, monkeypatch, caplog
):
    def refuse(*_, **__):
        raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))

    fill(shelf)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    indexed.clear()
    shelf.forget(URLS[0])
    assert sorted(indexed) == sorted(URLS[1:])
    assert folder_of(shelf) and "BlockingIOError" not in caplog.text


def test_an_abandoned_copy_is_deleted_though_the_first_try_fails(shelf, monkeypatch):
    fill(shelf)
    rmtree = shutil.rmtree

    def fail_once(folder):
        monkeypatch.setattr(shutil, "rmtree", rmtree)
        raise PermissionError("The file is being used by another process")

    with monkeypatch.context() as patch:
        patch.setattr(compaction.Compaction, "is_running", True)
        shelf.library.answer(requests.Forget([URLS[0]]))
        until(lambda: len([*shelf.home.index.glob("text-*")]) == 2)
        monkeypatch.setattr(shutil, "rmtree", fail_once)
        shelf.library.answer(requests.Forget([URLS[1]]))
        until(lambda: shutil.rmtree is rmtree)
    shelf.library.wait_until_erased()
    assert contents(shelf)[1]["words"]["walrus"] == len(URLS) - 2


def test_a_note_that_another_machine_forgot_leaves_a_page_that_stays(shelf):
    library, db = shelf.library, shelf.library.db
    library.edit(lambda: statements.put(db, Note(URLS[0], "Zzvqk")))
    told = Tombstone(subject_of(URLS[0]), "", stamp(datetime.now(UTC)), True)
    shelf.add(URLS[0], "Walrus", "Tusks.", at=datetime.now(UTC) + timedelta(seconds=1))
    assert shelf.find("zzvqk") == [URLS[0]]
    library.edit(lambda: forget_as_told(db, [told]))
    library.wait_until_erased()
    assert shelf.find("walrus") == [URLS[0]]
    assert "zzvqk" not in contents(shelf)[1]["words"]


def test_closing_ends_the_merger_and_the_next_start_finishes(shelf, monkeypatch):
    fill(shelf)
    started, popen = [], subprocess.Popen

    def stalling(command, **options):
        started.append(popen([command[0], "-c", "input()"], **options))
        return started[-1]

    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", stalling)
        shelf.library.answer(requests.Forget([URLS[0]]))
        until(lambda: started)
        shelf.library.close()
    assert started[0].poll() is not None
    shelf.reopen()
    assert contents(shelf)[1]["words"]["walrus"] == len(URLS) - 1


def test_scattered_pages_are_gathered_into_one_segment(shelf, monkeypatch):
    fill(shelf)
    monkeypatch.setattr(compaction, "LEAST_TO_GATHER", 0)
    monkeypatch.setattr(compaction, "_STRAYS_BY_ROOT", 0)
    for name in ("Beluga", "Narwhal"):
        shelf.add(f"https://{name}.example/", name, "A whale.")
        assert len(segments_in(folder_of(shelf))) == 1
    assert len(shelf.find("whale")) == 2
