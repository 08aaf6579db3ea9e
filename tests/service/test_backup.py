"""Backing up and restoring, through the command line, while a browser goes on capturing."""

import contextlib
import json
import shutil
import threading
from pathlib import Path

import pytest

from sour import SourError
from sour.client.replacing import replace_library
from sour_schema import requests
from tests.formats.samples import KELP, OTTERS
from tests.support import article, visit


def capture(client, url):
    return client.call(requests.Capture(url, visit(), article("Page", f"About {url}.")))


@contextlib.contextmanager
def capturing(client):
    saved, stop = [], threading.Event()

    def browse():
        while not stop.wait(0.06):
            saved.append(capture(client, f"https://live.example/{len(saved)}").outcome)

    thread = threading.Thread(target=browse)
    thread.start()
    try:
        yield saved
    finally:
        stop.set()
        thread.join()


def test_a_restore_brings_back_what_was_lost_and_keeps_what_was_read_since(client, run, tmp_path):
    capture(client, OTTERS)
    client.save_session("Sea", KELP)
    with capturing(client) as saved:
        path = json.loads(run("backup", tmp_path, "--json").stdout)["path"]
        client.forget(OTTERS)
        client.delete_session("Sea")
        run("restore", path)
    assert set(saved) == {"saved"} and client.status().pages == len(saved) + 1
    assert (client.search("otters")[0].url, client.session("Sea").tabs[0].url) == (OTTERS, KELP)


def test_a_backup_replaces_even_a_damaged_library_which_is_kept(client, run, home, tmp_path):
    capture(client, OTTERS)
    client.backup(tmp_path / "backup.db")
    capture(client, KELP)
    run("restore", "--replace", tmp_path / "backup.db")
    assert [hit.url for hit in client.search("page")] == [OTTERS]
    client.stop()
    home.database.write_bytes(b"rubbish")
    assert "--replace" in run("restore", tmp_path / "backup.db", status=1).stderr
    done = json.loads(run("restore", "--replace", tmp_path / "backup.db", "--json").stdout)
    assert (home.backups / done["former"]).read_bytes() == b"rubbish"
    assert [hit.url for hit in client.search("page")] == [OTTERS]


def test_a_file_that_is_no_sound_backup_changes_nothing(client, run, home, tmp_path):
    capture(client, OTTERS)
    client.backup(path := tmp_path / "backup.db")
    path.write_bytes(path.read_bytes()[:9000])
    for options in ((), ("--replace",)):
        assert "not a backup" in run("restore", path, *options, status=1).stderr
    assert "belongs to the library" in run("backup", home.database, status=1).stderr
    assert client.status().pages == 1


def test_a_restore_neither_allows_a_site_again_nor_ends_a_pause(client, home, tmp_path):
    client.set_rule("mail.google.com", "allow")
    client.backup(path := tmp_path / "backup.db")
    client.set_rule("mail.google.com", None)
    assert "you took that back" in client.restore(path).notices[0]
    assert client.set_paused(True).sites == {}
    replace_library(path, home.root)
    assert client.rules().paused


def test_a_replacement_that_fails_halfway_leaves_the_library(client, home, tmp_path, monkeypatch):
    client.backup(tmp_path / "backup.db")
    capture(client, OTTERS)
    move = Path.replace

    def fail_for_the_new_one(path, target):
        if path.is_relative_to(home.run):
            raise OSError("no room")
        return move(path, target)

    monkeypatch.setattr(Path, "replace", fail_for_the_new_one)
    with pytest.raises(SourError, match="no room"):
        replace_library(tmp_path / "backup.db", home.root)
    assert client.status().pages == 1


def test_a_copy_of_a_library_that_was_open_is_restored_with_its_log(client, home, tmp_path):
    capture(client, OTTERS)
    for suffix in ("", "-wal"):
        shutil.copyfile(f"{home.database}{suffix}", tmp_path / f"copy.db{suffix}")
    assert replace_library(tmp_path / "copy.db", home.root).pages == 1
    assert client.search("otters")[0].url == OTTERS
