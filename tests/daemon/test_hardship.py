"""Hostile pages, a full disk and a killed worker lose nothing that was acknowledged."""

import random
import sys

import psutil
import pytest

from sour import SourError
from sour_schema import requests
from sour_schema.limits import MAX_PDF_BYTES
from tests.support import article, posix_only, until, visit

URL = "https://a.example/"


@pytest.mark.parametrize(
    "content",
    [
        {"html": "<p>walrus</p><pre>" + random.Random(1).randbytes(6_000_000).hex(" ", 6)},
        {"html": "<p>walrus</p>" + "<div>" * 100_000},
        {"html": "<p>walrus</p>" + "<b><p><a href=x>" * 300_000},
        {"text": "walrus " * 2_000_000},
    ],
    ids=["12 MB of random strings", "100,000 nested divs", "misnested", "long text"],
)
def test_a_page_past_the_limits_is_cut_short_and_its_beginning_kept(client, content):
    assert client.call(requests.Capture(URL, visit(), **content)).cut_short
    assert client.show(URL).cut_short
    until(lambda: client.search("walrus"))
    assert not client.call(requests.Capture(f"{URL}next", visit(), "<p>Fine.</p>")).cut_short


def test_an_oversized_pdf_is_kept_as_an_address(client):
    client.call(requests.Capture(URL, visit(), pdf=bytes(MAX_PDF_BYTES + 1)))
    assert (client.show(URL).cut_short, client.show(URL).text) == (True, "")


@posix_only
def test_a_killed_worker_is_replaced(client):
    client.call(requests.Capture(URL, visit(), "<p>One.</p>"))
    (worker,) = psutil.Process(client.status().pid).children()
    worker.kill()
    until(lambda: worker.status() == psutil.STATUS_ZOMBIE)
    assert not client.call(requests.Capture(f"{URL}next", visit(), "<p>Two.</p>")).cut_short


@pytest.mark.skipif(sys.platform != "linux", reason="Limits another process's file size.")
def test_when_files_cannot_grow_it_says_so_loses_nothing_and_resumes(home, client):
    client.call(requests.Capture(URL, visit(), article("Old", "A walrus.")))
    until(lambda: client.search("walrus"))
    daemon = psutil.Process(client.status().pid)
    unlimited = daemon.rlimit(psutil.RLIMIT_FSIZE)
    daemon.rlimit(psutil.RLIMIT_FSIZE, (1, unlimited[1]))
    capture = requests.Capture(f"{URL}new", visit(), article("New", "A narwhal."))
    with pytest.raises(SourError, match="disk may be full") as caught:
        client.call(capture)
    assert caught.value.code == "storage"
    assert "disk may be full" in client.status().warnings[0]
    assert [hit.title for hit in client.search("walrus")] == ["Old"]
    daemon.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert client.call(capture).outcome == "saved"
    until(lambda: client.search("narwhal"))
    assert (client.status().pages, client.status().warnings) == (2, [])
