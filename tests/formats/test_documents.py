"""Importing local files, folders and web archives."""

import gzip
import os

import pytest

from e2e.pages import pdf
from sour.store import statements
from sour_schema.annotations import Tag
from tests.formats.samples import JUNE, KELP, LOAF, MAY, MAY_S, OTTERS, counts, imported, written
from tests.support import article


def test_a_folder_of_documents_is_searchable_under_its_files_addresses(shelf, tmp_path):
    (folder := tmp_path / "my notes" / "deep").mkdir(parents=True)
    front = "---\ntitle: Tides\ntags: [sea, moon]\ndate: 2019-06-01T08:30:05Z\n---\n"
    files = {
        "walrus": written(folder, article("Café", "A walrus.").encode("cp1252"), "a.htm"),
        "narwhal": written(folder, f"{front}# Heading\n\nA **narwhal**, [here]({KELP}).", "b.md"),
        "beluga": written(folder.parent, f"Whales\r\n\r\nA beluga, at\n{KELP}".encode("utf-16"), "c.txt"),
        "orca": written(folder, pdf("Whales", "An orca."), "no extension"),
    }  # fmt: skip
    written(folder, b"\x89PNG\0", "d.png")
    written(folder, "A hidden walrus.", ".e.txt")
    os.utime(files["walrus"], (MAY_S, MAY_S))
    assert counts(imported(shelf, folder.parent)) == (4, 0, 1, 0)
    assert {word: shelf.find(word) for word in files} == {w: [p.as_uri()] for w, p in files.items()}
    page, note = shelf.show(files["walrus"].as_uri()), shelf.show(files["narwhal"].as_uri())
    assert (page.title, page.visits) == ("Café", [MAY])
    assert (note.title, note.text, note.visits) == ("Tides", "Heading\nA narwhal, here.", [JUNE])
    assert note.links[0].url == KELP
    assert [tag.name for tag in statements.every(shelf.library.db, Tag)] == ["moon", "sea"]
    written(folder.parent, "Whales\n\nA porpoise.", "c.txt")
    assert counts(imported(shelf, folder.parent)) == (1, 3, 1, 0)
    assert len(shelf.show(files["beluga"].as_uri()).versions) == 2


def record(url, body, headers="Content-Type: text/html", status="200 OK", kind="response"):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:x:{len(block)}>\r\n"
        f"WARC-Target-URI: <{url}>\r\nWARC-Date: 2016-05-19T12:00:00Z\r\n"
        f"Content-Type: application/http; msgtype={kind}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


PACKED = gzip.compress(article("Выдры", "Выдры плавают.").encode("koi8-r"))
RECORDS = [
    record(OTTERS, b"", kind="request"),
    record(
        OTTERS,
        b"%x\r\n%s\r\n0\r\n\r\n" % (len(PACKED), PACKED),
        "Content-Type: text/html; charset=koi8-r\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
    ),
    record(f"{OTTERS}a.png", b"\x89PNG", "Content-Type: image/png"),
    record(LOAF, b"Moved", status="301 Moved"),
    record("https://mail.google.com/", b"<p>Private"),
    record(KELP, article("Kelp", "It sways. " * 99).encode()),
]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_warc_gives_its_pages_with_the_dates_of_their_capture(shelf, tmp_path, pack):
    path = written(tmp_path, b"".join(map(pack, RECORDS)))
    assert [counts(imported(shelf, path)) for _ in range(2)] == [(2, 0, 3, 0), (0, 2, 3, 0)]
    assert (shelf.show(OTTERS).title, shelf.show(OTTERS).visits) == ("Выдры", [MAY])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_warc_cut_off_keeps_its_whole_pages_and_says_so(shelf, tmp_path, pack):
    done = imported(shelf, written(tmp_path, b"".join(map(pack, RECORDS))[:-30]))
    assert (done.added, bool(done.failed), shelf.find("sways")) == (1, True, [])


def test_a_document_that_only_quotes_an_export_is_still_a_document(shelf, tmp_path):
    (folder := tmp_path / "project").mkdir()
    record = f'{{"type": "page", "url": "{OTTERS}", "text": "Otters"}}'
    written(folder, f"The format\n\nOne record a line:\n\n{record}\n", "manual.txt")
    written(folder, f"# Links\n\n- {OTTERS}\n- {KELP}\n", "links.md")
    written(folder, {"roots": ["src"], "windows": [{"width": 9}]}, "settings.json")
    written(folder, '{"level": "info"}\n', "log.jsonl")
    assert counts(imported(shelf, folder)) == (2, 0, 2, 0)
    assert all(url.startswith("file:") for url in shelf.find("otters"))


def test_a_file_with_no_entries_is_not_passed_over_in_silence(shelf, tmp_path):
    done = imported(shelf, written(tmp_path, "title,url\n", "pocket.csv"))
    assert done.notices == ["pocket.csv holds no entries."]
