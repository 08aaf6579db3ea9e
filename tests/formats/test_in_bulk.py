"""Documents that are read and stored together end as they would one at a time."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from sour.formats.cbl import _document
from sour.model.kept import IMPORT
from sour.service.capturing import examine, keep
from sour.store.links import MAX_CITATIONS
from tests.formats.libraries import URLS, WORDS
from tests.formats.samples import imported, new_shelf
from tests.formats.test_round_trip import tables
from tests.support import article, write_cbl

_ODD_URLS = ["https://mail.google.com/inbox", "https://www.google.com/search?q=walrus"]
_LONG_LIST = " ".join(f'<a href="/{n}">Entry {n}</a> is here.' for n in range(MAX_CITATIONS + 5))


def _record(url, hour, title, words, link):
    html = article(title, f'{words} and <a href="{link}">some {title}</a>')
    return {"url": url, "at": f"2026-05-03T0{hour}:00:00Z", "html": html}


_RECORDS = st.builds(
    _record,
    st.sampled_from(URLS + _ODD_URLS),
    st.integers(0, 3),
    st.sampled_from([*WORDS[:2], "", "Just a moment"]),
    st.sampled_from([*WORDS, _LONG_LIST, "<form><input type=password></form>"]),
    st.sampled_from(URLS),
)


@settings(max_examples=8)
@given(st.lists(_RECORDS, min_size=5, max_size=14))
def test_an_import_stores_what_single_captures_would(records):
    further = "select url, target_key from further_citations join pages on id = page_id"
    with (
        tempfile.TemporaryDirectory() as folder,
        new_shelf(Path(folder, "together")) as together,
        new_shelf(Path(folder, "singly")) as singly,
    ):
        path, library = write_cbl(Path(folder, "pages.cbl"), *records), singly.library
        imported(together, path)
        for line in path.read_bytes().splitlines():
            page = examine(_document(line).capture, {}, library.reader)
            library.write(lambda page=page: keep(library.db, page, IMPORT))
        assert tables(together) == tables(singly)
        assert sorted(together.library.db.rows(further)) == sorted(library.db.rows(further))


def test_a_stored_page_is_found_by_what_an_imported_one_calls_it(shelf, tmp_path):
    shelf.add("https://a.example/", "Tusks", "They grow all life long.")
    shelf.settle()
    html = article("Seals", 'See <a href="https://a.example/">the odobenus page</a> for more.')
    imported(shelf, write_cbl(tmp_path / "new.cbl", {"url": "https://b.example/", "html": html}))
    assert "https://a.example/" in shelf.find("odobenus")


def test_a_page_that_kills_the_worker_spoils_none_beside_it(shelf, tmp_path):
    pages = [article("Walrus", "Tusks."), "<p>Deep" + "<div>" * 99_000, article("Seal", "Fur.")]
    records = [{"url": f"https://a.example/{n}", "html": html} for n, html in enumerate(pages)]
    assert imported(shelf, write_cbl(tmp_path / "three.cbl", *records)).added == 3
    assert [shelf.show(record["url"]).cut_short for record in records] == [False, True, False]
    assert shelf.find("fur") == ["https://a.example/2"]
