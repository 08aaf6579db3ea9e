"""Importing CBL, as people and other programs really write it."""

import gzip
import json

import pytest

from sour import SourError
from sour_schema import requests
from sour_schema.exchange import Import
from tests.support import article

RECORDS = [
    {
        "type": "page",
        "url": "https://a.example/",
        "html": article("Café", "“Naïve”\u2028walrus"),
        "at": "2026-05-03T14:00:00Z",
    },
    {"type": "page", "url": "https://b.example/", "html": "", "text": "Narwhal notes"},
]
CLEAN = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def load(shelf, tmp_path, data):
    (tmp_path / "in.cbl").write_bytes(data)
    return shelf.library.answer(Import([str(tmp_path / "in.cbl")]), lambda _: None)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        gzip.compress(CLEAN.encode()),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", "\r").strip().encode(),
    ],
    ids=["plain", "gzip", "bom", "utf-16", "blank lines and crlf", "cr"],
)
def test_every_way_of_saving_gives_the_same_library(shelf, tmp_path, data):
    done = load(shelf, tmp_path, data)
    assert (done.added, done.failed) == (2, 0)
    assert shelf.library.answer(requests.Search("walrus")).hits[0].title == "Café"
    page = shelf.show("https://a.example/")
    assert (page.visits[0].isoformat(), page.inserted_by) == ("2026-05-03T14:00:00+00:00", "import")


def test_importing_twice_changes_nothing(shelf, tmp_path):
    load(shelf, tmp_path, CLEAN.encode())
    before = shelf.show("https://b.example/")
    done = load(shelf, tmp_path, (CLEAN * 2).encode())
    assert (done.added, done.present, shelf.show("https://b.example/")) == (0, 4, before)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"My pages", "not one whole JSON object"),
        (b'{"type": "page"}', "url"),
        (b'{"type": "cake", "url": "https://c.example/"}', "cake"),
        (b'{"type": "page", "url": "nowhere"}', "not a page's URL"),
        (b'{"type": "page", "url": "https://c.example/", "HTML": "x"}', "HTML"),
        (b'{"type": "page", "url": "https://c.example/", "at": "01/02/2026"}', "ISO time"),
        (b'{"type": "page", "url": "https://c.example/", "text": "caf\xe9"}', "UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_load(shelf, tmp_path, line, cause):
    first, second = CLEAN.encode().split(b"\n", 1)
    done = load(shelf, tmp_path, b"\n".join([first, line, second]))
    assert (done.added, done.failed) == (2, 1)
    assert done.problems[0].startswith("in.cbl, line 2: ") and cause in done.problems[0]


def test_importing_again_adds_the_text_that_a_rule_kept_out(shelf, tmp_path):
    shelf.library.answer(requests.SetRule("b.example", "address_only"))
    assert [load(shelf, tmp_path, CLEAN.encode()).added for _ in range(2)] == [2, 0]
    shelf.library.answer(requests.SetRule("b.example", None))
    assert load(shelf, tmp_path, CLEAN.encode()).added == 1
    page = shelf.show("https://b.example/")
    assert (page.text, len(page.visits)) == ("Narwhal notes", 1)


def test_odd_unicode_is_stored(shelf, tmp_path):
    record = {"type": "page", "url": "https://a.example/", "html": "<p>wal\0rus \ud83d \\ud83d 😀"}
    assert load(shelf, tmp_path, json.dumps(record).encode()).added == 1
    assert shelf.show("https://a.example/").text == "walrus \ufffd \\ud83d 😀"


def test_a_file_cut_off_keeps_its_beginning_and_says_so(shelf, tmp_path):
    done = load(shelf, tmp_path, gzip.compress(CLEAN.encode())[:-6])
    assert (done.added, done.failed) == (2, 1)
    assert "cannot be read from here on" in done.problems[0]


def test_a_missing_file_is_refused_before_any_is_read(shelf, tmp_path):
    (tmp_path / "in.cbl").write_text(CLEAN, "utf-8")
    paths = [str(tmp_path / "in.cbl"), str(tmp_path / "gone.cbl")]
    with pytest.raises(SourError, match=r"gone\.cbl does not exist"):
        shelf.library.answer(Import(paths), print)
    assert shelf.library.status().pages == 0
