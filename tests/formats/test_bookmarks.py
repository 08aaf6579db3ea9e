"""Bookmarks and sessions keep their dates, folders, tags and notes, in and out."""

import csv

import pytest
import yaml
from markdown_it import MarkdownIt

from sour import SourError
from sour.formats.notes import note_name
from sour.store import statements
from sour_schema import requests
from sour_schema.annotations import Note, Tag
from sour_schema.bookmarks import Bookmark
from sour_schema.exchange import ExportText
from sour_schema.sessions import Session
from tests.formats.samples import (
    JUNE,
    KELP,
    LOAF,
    MAY,
    NETSCAPE,
    NOTE,
    OTTERS,
    contents,
    counts,
    exported,
    imported,
    written,
)
from tests.support import files_holding, write_cbl


def said(shelf):
    kinds = Bookmark, Tag, Note
    return [sorted(statements.every(shelf.library.db, kind), key=repr) for kind in kinds]


@pytest.fixture
def marks(shelf, tmp_path):
    path = written(tmp_path, NETSCAPE)
    assert counts(imported(shelf, path)) == (3, 0, 1, 0)
    return path


def test_dates_folders_tags_and_notes_are_kept_and_no_date_becomes_today(shelf, marks):
    bookmarks, tags, notes = said(shelf)
    assert Bookmark(OTTERS, ["Nature", "Sea & shore"], "Sea otters", MAY) in bookmarks
    assert ([tag.name for tag in tags], notes) == (["café life", "mammals"], [Note(OTTERS, NOTE)])
    assert [shelf.show(url).visits for url in (OTTERS, KELP, LOAF)] == [[MAY], [JUNE], []]
    assert (shelf.find("loaf"), shelf.find("before:2017")) == ([LOAF], [OTTERS])


def test_importing_again_undoes_none_of_the_persons_changes(shelf, marks):
    db = shelf.library.db
    shelf.library.edit(lambda: statements.remove(db, Tag(OTTERS, "mammals")))
    shelf.library.edit(lambda: statements.put(db, Note(OTTERS, "Mine")))
    before = contents(shelf)
    assert counts(imported(shelf, marks)) == (0, 3, 1, 0)
    assert contents(shelf) == before


def test_an_imported_note_joins_the_one_that_a_page_has(shelf, tmp_path):
    shelf.library.edit(lambda: statements.put(shelf.library.db, Note(OTTERS, "Mine")))
    imported(shelf, written(tmp_path, NETSCAPE))
    assert said(shelf)[2] == [Note(OTTERS, f"Mine\n\n{NOTE}")]


def test_a_page_with_no_visit_is_forgotten_like_any_other(shelf, marks):
    assert shelf.forget(since="1 hour ago").pages == 1
    assert shelf.forget(site="otters.example").pages == 1
    assert imported(shelf, marks).added == 0
    for mark in ("loaf.example", "otters", "hold hands", "mammals"):
        assert files_holding(shelf.home.root, mark) == []


@pytest.mark.parametrize("name", ["out.html", "out.csv", "out.cbl"])
def test_an_export_gives_them_all_back(shelf, other_shelf, marks, tmp_path, name):
    shelf.library.edit(lambda: statements.put(shelf.library.db, Note(KELP, "=1+1\n'@x")))
    assert not imported(other_shelf, exported(shelf, tmp_path / name)).failed
    assert said(other_shelf) == said(shelf)
    assert imported(shelf, tmp_path / name).added == 0


@pytest.mark.parametrize("name", ["out.html", "out.csv"])
def test_a_plain_page_comes_back_as_no_bookmark_and_an_unread_one_unread(
    shelf, other_shelf, tmp_path, name
):
    shelf.add(OTTERS, "Otters", "They float.")
    at = MAY.isoformat()
    unread = {"url": KELP, "inserted_at": at, "versions": [{"at": at, "last_at": at}]}
    imported(shelf, write_cbl(tmp_path / "unread.cbl", unread))
    for one in (other_shelf, shelf):
        imported(one, exported(shelf, tmp_path / name))
        assert [(len(one.show(url).visits), one.show(url).bookmarks) for url in (OTTERS, KELP)] == [
            (1, []),
            (0, []),
        ]


def test_no_cell_is_a_formula_in_a_spreadsheet(shelf, tmp_path):
    titles = ["=cmd|' /C calc'!A0", "+1", "-1", "@SUM(A1)", 'a";=1']
    for number, title in enumerate(titles):
        shelf.add(f"{OTTERS}{number}", title, "Text.")
    with exported(shelf, tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row["title"] for row in csv.DictReader(file)]
    assert cells == [f"'{title}" for title in titles[:-1]] + titles[-1:]


def test_a_note_has_front_matter_and_a_pages_words_stay_words(shelf, marks, tmp_path):
    words = "![x](https://t.example/i.png) &lt;img src=x&gt; [[link]] *a*"
    shelf.add(OTTERS, "../Sea: otters?", words, "<pre>```\ncode</pre>")
    folder = exported(shelf, tmp_path / "notes", format="markdown")
    path = folder / note_name(OTTERS, "../Sea: otters?")
    assert path.name.startswith("Sea otters ") and len(list(folder.iterdir())) == 3
    _, front, body = path.read_text("utf-8").split("---\n", 2)
    expected = {"url": OTTERS, "added": MAY.isoformat(), "note": NOTE}
    expected |= {"folders": ["Nature / Sea & shore"], "tags": ["café life", "mammals"]}
    assert expected.items() <= yaml.safe_load(front).items()
    assert f"<p>{words}</p>\n<pre><code>```\ncode\n</code>" in MarkdownIt().render(body)
    path.write_text("Edited")
    exported(shelf, folder, format="markdown")
    assert path.read_text() == "Edited"


def test_a_querys_export_holds_nothing_of_other_pages(shelf, marks):
    shelf.library.answer(requests.NotRelated(OTTERS, KELP))
    shelf.library.answer(requests.SetRule("kelp.example", "block"))
    text = shelf.library.answer(ExportText("cbl", query="otters")).text
    assert "mammals" in text and "kelp" not in text and "loaf" not in text


def test_an_export_never_overwrites_the_library(shelf, marks, tmp_path):
    for path, cause in {
        shelf.home.database: "belongs to the library",
        tmp_path / "nowhere" / "out.cbl": "Cannot write",
        tmp_path: "is a folder",
    }.items():
        with pytest.raises(SourError, match=cause):
            exported(shelf, path)


def test_sessions_keep_their_order_but_no_private_tab_and_replace_none(shelf, tmp_path):
    db, mine = shelf.library.db, Session("Sea")
    shelf.library.edit(lambda: statements.put(db, mine))
    urls = [
        f"{KELP}#roots",
        "https://mail.google.com/qzjxk",
        "about:blank",
        f"{OTTERS}#token=qzjxk",
    ]
    tabs = [{"url": url, "title": "A tab"} for url in urls]
    path = written(tmp_path, {"sessions": [{"name": "Sea", "windows": [{"tabs": tabs}]}]})
    assert [counts(imported(shelf, path)) for _ in range(2)] == [(1, 0, 1, 0), (0, 1, 1, 0)]
    assert statements.get(db, Session, "Sea") == mine
    assert [tab.url for tab in statements.get(db, Session, "Sea (2)").tabs] == [urls[0], OTTERS]
    assert (len(shelf.find("tab")), files_holding(shelf.home.root, "qzjxk")) == (2, [])
