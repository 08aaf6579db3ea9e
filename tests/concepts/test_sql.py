"""Fuzzy SQL reads the documented views, and can neither write nor run on."""

import re
from pathlib import Path

import pytest

from sour import SourError
from tests.concepts.pages import BREAD, BROWSERS, CAKE, MARKUP, UNREAD
from tests.conceptualize.test_paper_example import PAGE, URL

MANUAL = (Path(__file__).parents[2] / "docs/sql.md").read_text("utf-8")
EXAMPLES = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)


def column(library, select):
    return [value for row in library.sql(select) for value in row.values()]


def test_the_papers_two_queries_as_the_manual_writes_them(library, shelf):
    link = '<a href="http://s700.uminho.pt/homepage-pt.html">Portugal</a>'
    shelf.read(URL, PAGE)
    shelf.add("http://elsewhere.example/", "Abroad", link)
    shelf.add("ftp://files.uminho.pt/a.html", "Files", link)
    shelf.add("https://www.uminho.pt/", "No link", "Nothing here.")
    assert column(library, EXAMPLES[0]) == [URL]
    assert (
        set(column(library, EXAMPLES[1]))
        == {URL, BROWSERS, MARKUP}
        == library.find("about:www>=0.6")
    )


def test_every_example_runs_and_every_view_has_the_columns_that_the_manual_lists(library):
    for example in EXAMPLES:
        library.sql(example)
    listed = {
        name: re.findall(r"`(\w+)`", columns)
        for name, columns in re.findall(r"^\| `(\w+)` \| (`.*?) \|", MANUAL, re.M)
    }
    views = column(library, "select name from sqlite_temp_master")
    assert listed == {view: library.select(f"select * from {view}").columns for view in views}


def test_the_views_and_functions_agree_with_the_profile(library):
    library.tag(UNREAD, "later")
    library.note(BREAD, "too salty")
    page = f"(select id from pages where url = '{BROWSERS}')"
    assert column(library, f"select url from members where page_id = {page}") == [MARKUP, UNREAD]
    assert library.sql("select page_id, url, tag from tags") == [
        {"page_id": None, "url": UNREAD, "tag": "later"}
    ]
    assert column(library, "select title from notes join pages on id = page_id") == ["Bread"]
    assert column(
        library,
        "select term from facets where facet = 'genre' group by 1 having count(*) = 2 and min(degree) = 1 and term = 'recipe'",
    ) == ["recipe"]
    assert column(library, "select value from attributes where name = 'published' order by 1") == [
        "2025-11-02",
        "2026-03-09",
    ]
    assert column(
        library,
        "select url from pages where matches(id, 'yeast') and genre(id, 'recipe') and is_a(id, 'http') and text(id) like '%loaf%'",
    ) == [BREAD]
    both = f"from pages a, pages b where a.url = '{BREAD}' and b.url = '{CAKE}'"
    assert column(library, f"select similarity(a.id, b.id) {both}") == [
        library.compare(BREAD, CAKE).similarity
    ]
    assert library.sql("select x'00ff' as a, 1e999 as a, about(null, 'www') as b") == [
        {"a": "00ff", "a_2": "inf", "b": None}
    ]


def test_what_is_not_one_quick_select_is_refused_with_the_cause(library, tmp_path):
    endless = "with recursive n(i) as (select 1 union all select i + 1 from n)"
    for select, cause in {
        "delete from main.pages": "Only a SELECT",
        "drop view pages": "Only a SELECT",
        f"attach '{tmp_path}/x.db' as x": "Only a SELECT",
        f"vacuum into '{tmp_path}/x.db'": "Only a SELECT",
        "pragma journal_mode = delete": "Only a SELECT",
        "select 1; delete from main.pages": "one statement",
        "select load_extension('x')": "not authorized",
        "select nothing_such from pages": "no such column",
        "select about(id) from pages": r"about\(\) cannot take",
        "select about(url, 'www') from pages": r"about\(\) cannot take",
        "select refers_to(id, 'nowhere') from pages": "not a page's URL",
        "select zeroblob(1e8) || ''": "too big",
        " ": "no statement",
        f"{endless} select count(*) from n": "ran past its 0.3 seconds",
    }.items():
        with pytest.raises(SourError, match=cause):
            library.sql(select, seconds=0.3 if "count" in select else 30)
    with pytest.raises(SourError, match="Add a LIMIT"):
        library.sql(f"{endless} select i from n", seconds=60)
    assert column(library, "select count(*) from pages") == [6] and not (tmp_path / "x.db").exists()
