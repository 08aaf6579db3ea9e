"""The index is derived: whatever happens to it, it comes back."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from sour.index import checksums, generation
from sour_schema import requests
from sour_schema.exchange import Import
from tests.support import until, write_cbl

URLS = [f"https://a.example/{number}" for number in range(3)]


def damage(pattern, change):
    def apply(folder):
        paths = list(folder.glob(f"text-*/{pattern}"))
        assert paths
        for path in paths:
            data = change(path.read_bytes())
            path.unlink() if data is None else path.write_bytes(data)

    return apply


DAMAGE = {
    "deleted": shutil.rmtree,
    "bad metadata": damage("meta.json", lambda _: b"{"),
    "missing postings": damage("*.idx", lambda _: None),
    "truncated terms": damage("*.term", lambda data: data[:20]),
    "zeroed postings": damage("*.idx", lambda data: bytes(60) + data[60:]),
    "missing term vectors": damage("terms.db", lambda _: None),
    "bad term vectors": damage("terms.db", lambda _: b"rubbish" * 999),
}


@pytest.fixture
def filled(shelf):
    for url in URLS:
        shelf.add(url, "Walrus", f"Tusks of {url}.")
    shelf.settle()
    return shelf


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_index_is_rebuilt_unasked(filled, name):
    filled.library.close()
    DAMAGE[name](filled.home.index)
    filled.reopen()
    assert sorted(filled.find("walrus")) == URLS


def test_an_index_deleted_while_in_use_is_rebuilt(filled):
    shutil.rmtree(filled.home.index)
    with ThreadPoolExecutor() as fresh_thread:
        assert sorted(fresh_thread.submit(filled.find, "walrus").result()) == URLS
    filled.add("https://b.example/", "Walrus", "More.")
    assert len(filled.find("walrus")) == 4


def test_an_outdated_index_is_rebuilt_and_a_current_one_is_not(filled, monkeypatch):
    before = list(filled.home.index.glob("text-*"))
    filled.reopen()
    assert sorted(filled.find("walrus")) == URLS
    assert list(filled.home.index.glob("text-*")) == before
    monkeypatch.setattr(generation, "FORMAT", generation.FORMAT + 1)
    filled.reopen()
    assert sorted(filled.find("walrus")) == URLS
    until(lambda: not before[0].exists())


def test_an_index_is_not_trusted_for_a_database_restored_from_a_copy(filled, tmp_path):
    filled.library.close()
    shutil.copy(filled.home.database, tmp_path / "copy.db")
    filled.reopen()
    filled.add("https://b.example/", "Narwhal", "Lost with the restore.")
    filled.settle()
    filled.library.close()
    shutil.copy(tmp_path / "copy.db", filled.home.database)
    filled.reopen()
    filled.settle()
    filled.add("https://c.example/", "Beluga", "Takes the same number.")
    assert (filled.find("narwhal"), filled.find("beluga")) == ([], ["https://c.example/"])


def test_a_page_being_read_is_indexed_while_an_import_holds_the_rest_back(filled, tmp_path):
    # So many that over 100 are stored before the last is read, however slow the workers are.
    records = ({"url": f"https://b.example/{n}", "text": "Narwhal"} for n in range(450))
    seen = []

    def meanwhile(fraction):
        if not seen and filled.library.status().waiting_for_index > 100:
            filled.add("https://c.example/", "Beluga", "Read just now.")
            until(lambda: filled.library.answer(requests.Search("beluga")).hits)
            seen.append(filled.library.status().waiting_for_index)

    path = write_cbl(tmp_path / "in.cbl", *records)
    filled.library.answer(Import([str(path)]), meanwhile)
    assert seen[0] > 100
    assert len(filled.library.answer(requests.Search("narwhal", 500)).hits) == 450


def test_damage_that_leaves_no_mark_on_a_file_is_found_within_a_week(filled, monkeypatch):
    filled.library.close()
    (folder,) = filled.home.index.glob("text-*")
    for path in folder.glob("*.pos"):
        was = path.stat()
        path.write_bytes(b"\xff" + path.read_bytes()[1:])
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    filled.reopen()
    filled.find("walrus")
    until(lambda: not filled.library.busy)
    assert folder.exists()
    monkeypatch.setattr(checksums, "_TRUSTED_SECONDS", 0)
    filled.reopen()
    until(lambda: not folder.exists())
    assert sorted(filled.find('"tusks of"')) == URLS


def test_an_index_that_cannot_be_opened_just_now_is_kept(filled, monkeypatch):
    before, reopen = list(filled.home.index.glob("text-*")), generation.Generation.reopen

    def fail_once(folder):
        monkeypatch.setattr(generation.Generation, "reopen", reopen)
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    monkeypatch.setattr(generation.Generation, "reopen", fail_once)
    filled.reopen()
    assert sorted(filled.find("walrus")) == URLS
    assert list(filled.home.index.glob("text-*")) == before
