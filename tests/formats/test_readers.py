"""Each format is told by its content, and read however it was saved."""

import gzip
import zipfile

import pytest

from sour.formats.entries import Problem, Saved, Skipped, Tabs, Visited
from sour.formats.moments import read_moment
from sour_schema.messages import Tab
from tests.formats.samples import (
    JUNE,
    JUNE_S,
    KELP,
    LOAF,
    MAY,
    MAY_S,
    NETSCAPE,
    NOTE,
    OTTERS,
    POCKET_CSV,
    chrome_time,
    counts,
    imported,
    items,
    written,
)
from tests.support import write_cbl

TABS = [Tab(OTTERS, "Otters"), Tab(KELP, "Kelp | sea")]
LINKS = [{"url": tab.url, "title": tab.title} for tab in TABS]
CHROME_LINK = {"name": "Otters", "url": OTTERS, "date_added": str(chrome_time(MAY))}
FIREFOX_LINK = {
    "title": "Otters",
    "uri": OTTERS,
    "dateAdded": MAY_S * 10**6,
    "tags": "a,b c",
    "annos": [{"name": "bookmarkProperties/description", "value": NOTE}],
}
FORMATS = {
    "netscape": (
        NETSCAPE,
        [
            Saved("place:sort=8", "Most visited", None, ()),
            Saved(f"{OTTERS}?utm_source=x", "Sea otters", MAY, ("Nature", "Sea & shore"), ("mammals", "café life"), NOTE),
            Saved(KELP, "Kelp forests", JUNE, ("Nature",)),
            Saved(LOAF, "A loaf", None, ()),
        ],
    ),
    "safari html": (
        f'<!DOCTYPE NETSCAPE-Bookmark-file-1><HTML><H1>Bookmarks</H1><DT><H3 FOLDED>Favourites</H3><DL><p><DT><A HREF="{OTTERS}">Otters</A></DL><p><DT><A HREF="{KELP}">Kelp</A></HTML>',
        [Saved(OTTERS, "Otters", None, ("Favourites",)), Saved(KELP, "Kelp", None, ())],
    ),
    "pocket html": (
        f'<!DOCTYPE html><title>Pocket Export</title><h1>Unread</h1><ul><li><a href="{OTTERS}" time_added="{MAY_S}" tags="a,b">Otters</a></li></ul><h1>Read Archive</h1><ul><li><a href="{KELP}" time_added="{JUNE_S}" tags="">Kelp</a></li></ul>',
        [Saved(OTTERS, "Otters", MAY, ("Unread",), ("a", "b")), Saved(KELP, "Kelp", JUNE, ("Read Archive",))],
    ),
    "pocket csv": (
        POCKET_CSV,
        [Saved(OTTERS, "Otters, à la mer", MAY, ("unread",), ("mammals", "sea life")), Saved(KELP, "Kelp", JUNE, ("archive",))],
    ),
    "instapaper": (
        f'URL,Title,Selection,Folder,Timestamp,Tags\n{OTTERS},Otters,"One\nTwo",Starred,{MAY_S},"[""a"",""b""]"\n{KELP},Kelp,,Unread,,[]\n',
        [Saved(OTTERS, "Otters", MAY, ("Starred",), ("a", "b"), "One\nTwo"), Saved(KELP, "Kelp", None, ("Unread",))],
    ),
    "pinboard": (
        [{"href": OTTERS, "description": "Otters", "extended": NOTE, "time": "2016-05-19T12:00:00Z", "tags": "a b", "toread": "yes"}],
        [Saved(OTTERS, "Otters", MAY, ("Unread",), ("a", "b"), NOTE)],
    ),
    "chrome json": (
        {"roots": {"bookmark_bar": {"name": "Bar", "children": [{"name": "Sea", "children": [CHROME_LINK]}]}, "sync_transaction_version": "1"}},
        [Saved(OTTERS, "Otters", MAY, ("Bar", "Sea"))],
    ),
    "firefox json": (
        {"title": "", "type": "text/x-moz-place-container", "children": [{"guid": "unfiled_____", "title": "unfiled", "children": [FIREFOX_LINK]}]},
        [Saved(OTTERS, "Otters", MAY, ("Other Bookmarks",), ("a", "b c"), NOTE)],
    ),
    "tab session manager": (
        [{"windows": {"7": {"2": LINKS[1] | {"index": 1}, "9": LINKS[0] | {"index": 0}}}, "name": "Sea", "date": MAY_S * 1000}],
        [Tabs("Sea", TABS, MAY)],
    ),
    "session buddy 3": (
        {"sessions": [{"created": "2016-05-19T12:00:00.000Z", "windows": [{"tabs": [link]} for link in LINKS]}]},
        [Tabs("Session of 2016-05-19 12:00", TABS, MAY)],
    ),
    "session buddy 4": (
        {"collections": [{"title": "Sea", "created": MAY_S * 1000, "folders": [{"links": LINKS}]}]},
        [Tabs("Sea", TABS, MAY)],
    ),
    "onetab": (
        f"{OTTERS} | Otters\n{KELP} | Kelp | sea\n\n{LOAF}\n",
        [Tabs("OneTab 16fc", TABS), Tabs("OneTab 1e36", [Tab(LOAF, "")])],
    ),
    "url list": (
        f"To read\n\n{OTTERS}\n# Later\n- {KELP}a,b Kelp\n{LOAF}, {LOAF}2\nwww.rye.example\n",
        [Saved(OTTERS), Saved(f"{KELP}a,b", "Kelp"), Saved(LOAF), Saved(f"{LOAF}2"), Saved("https://www.rye.example")],
    ),
}  # fmt: skip
SAVINGS = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16 and cr": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FORMATS)
def test_a_format_is_read_under_another_ones_name(tmp_path, name, saving):
    content, expected = FORMATS[name]
    text = written(tmp_path, content).read_text("utf-8")
    assert items(written(tmp_path, SAVINGS[saving](text), "instapaper-export.csv")) == expected


@pytest.mark.parametrize(
    "text",
    [
        f'My list\n\n"Title";" URL ";Time Added;TAGS;Status\n;;;;\n"Otters, à la mer";{OTTERS};2016-05-19 12:00:00Z;mammals, sea life;unread\n\nKelp;{KELP};1 June 2019 08:30:05 UTC;;archive;;\n',
        f"url\tstatus\ttitle\ttags\ttime_added\n{OTTERS}\tunread\tOtters, à la mer\tmammals|sea life\t{MAY_S}.0\n{KELP}\tarchive\tKelp\t\t{JUNE_S}",
    ],
    ids=["semicolons under a title", "tabs in another order"],
)
def test_a_table_from_a_spreadsheet_gives_the_same(tmp_path, text):
    assert items(written(tmp_path, text)) == FORMATS["pocket csv"][1]


def test_bookmarks_are_read_in_the_encoding_that_they_declare(tmp_path):
    data = NETSCAPE.replace("UTF-8", "windows-1252").encode("cp1252")
    assert items(written(tmp_path, data)) == FORMATS["netscape"][1]


@pytest.mark.parametrize("text", ["01/02/2024", "May 2024", "45123", "1.6E+09", "soon", "9" * 30])
def test_a_date_that_could_mean_several_things_is_not_guessed(text):
    with pytest.raises(ValueError, match="not a clear date"):
        read_moment(text)


def test_takeout_gives_visits_with_their_times(tmp_path):
    visit = {"url": OTTERS, "title": "Otters", "time_usec": MAY_S * 10**6}
    history = [
        visit | {"page_transition": "TYPED"},
        visit | {"page_transition": "AUTO_SUBFRAME"},
        7,
    ]
    frame, broken, read = items(written(tmp_path, {"Browser History": history}))
    assert (read.url, read.title, read.visits[0].at, read.visits[0].how) == (OTTERS, "Otters", MAY, "typed")  # fmt: skip
    assert (type(frame), type(broken)) == (Skipped, Problem)
    activity = {"header": "Chrome", "title": "Visited Otters", "time": "2016-05-19T12:00:00.000Z"}
    wrapped = activity | {"titleUrl": f"https://www.google.com/url?q={OTTERS}&usg=x"}
    (seen,) = items(written(tmp_path, [wrapped]))
    assert (type(seen), seen.url, seen.title, seen.visits[0].at) == (Visited, OTTERS, "Otters", MAY)


def test_a_zipped_export_is_read_without_what_else_is_in_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "pocket.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part_000000.csv", POCKET_CSV)
        archive.writestr("archive_browser.html", "<html>About your export")
    *saved, other = items(tmp_path / "pocket.zip")
    assert (saved, type(other)) == (FORMATS["pocket csv"][1], Skipped)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", POCKET_CSV.encode("cp1252"), "not UTF-8"),
        ("a.csv", POCKET_CSV.replace('"', ""), "more cells than the header"),
        ("a.csv", "name,age\nAda,36\n", "column url"),
        ("a.json", '[{"href": "https://a.example/"}, {"hr', "not whole, valid JSON"),
        ("a.json", '{"recipes": []}', "no format"),
        ("a.txt", f"{OTTERS}\n{KELP}\nloaf\n", "not a URL"),
        ("a.jsonlz4", b"mozLz40\0\1", "places.sqlite"),
        ("a.png", b"\x89PNG\0\0", "no format"),
        ("History", b"SQLite format 3\0" + b"\1" * 999, "damaged"),
        ("a.cbl", '{"type": "cbl", "version": 2}', "update SOUR"),
        ("a.html", "", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, name, content, cause):
    (problem,) = [i for i in items(written(tmp_path, content, name)) if isinstance(i, Problem)]
    assert cause in problem.cause


@pytest.mark.parametrize("stray", ["<![ x>", "<![A href=x>", "<![endif]>"])
def test_a_stray_marked_section_costs_no_bookmark(tmp_path, stray):
    assert items(written(tmp_path, NETSCAPE.replace("<HR>", stray))) == FORMATS["netscape"][1]


def test_an_unknown_charset_is_named_as_the_cause(tmp_path):
    (problem,) = items(written(tmp_path, NETSCAPE.replace("UTF-8", "UTF-9")))
    assert "charset names no known encoding" in problem.cause


def test_the_zero_time_of_other_languages_is_no_date_and_the_calendars_end_is_refused(tmp_path):
    pins = [{"href": OTTERS, "time": f"{day}T00:00:00Z"} for day in ("0001-01-01", "9999-12-31")]
    undated, refused = items(written(tmp_path, pins))
    assert undated == Saved(OTTERS, folders=()) and "not a clear date" in refused.cause


def test_a_visit_at_the_calendars_edge_is_refused(shelf, tmp_path):
    page, at = {"url": OTTERS}, "0001-01-01T00:00:00Z"
    path = write_cbl(tmp_path / "edge.cbl", page | {"at": at}, page | {"inserted_at": at})
    assert counts(imported(shelf, path)) == (0, 0, 0, 2)
