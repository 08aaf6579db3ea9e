"""An export, imported into an empty home, is the library again."""

import json
import tempfile
from pathlib import Path

import jsonschema
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sour.formats import cbl
from sour.formats.cbl_schema import cbl_schema
from sour.store import statements
from sour_schema import requests
from sour_schema.annotations import Note
from sour_schema.catalogue import STATEMENTS
from sour_schema.rules import SiteRule
from tests.formats import libraries
from tests.formats.samples import (
    MAY,
    OTTERS,
    contents,
    exported,
    imported,
    items,
    new_shelf,
    written,
)

SCHEMA = jsonschema.Draft202012Validator(cbl_schema())
_VISIT_COLUMNS = "uid, (select url from pages where id = page_id)"


def tables(shelf):
    """Read straight from the database, so that what an export leaves out would show."""
    db = shelf.library.db
    queries = [
        """select url, title, class, media_type, language, inserted_by, inserted_at, modified_at,
            modifications, last_read, visit_count, seconds, cut_short,
            (select digest from versions where id = version_id) from pages""",
        """select url, versions.title, at, last_at, set_aside, blocks_zstd, references_zstd
            from versions join pages on pages.id = page_id""",
        f"""select {_VISIT_COLUMNS}, at, how, search_words, seconds, (
            select uid || url from visits join pages on pages.id = page_id
            where visits.id = mine.from_visit_id) from visits as mine""",
        "select url, target_key, anchor from citations join pages on id = page_id",
        """select source_key, site_key, url, redirects.at, uid from redirects join redirect_sites using (source_key)
            join pages on pages.id = redirects.page_id join visits on visits.id = visit_id""",
        "select type, key, url, body, at, removed from statements",
    ]
    return [sorted(db.rows(sql), key=repr) for sql in queries]


@settings(max_examples=20)
@given(
    st.lists(libraries.captures | libraries.attention, min_size=8, max_size=25),
    st.lists(libraries.sayings, min_size=4, max_size=12),
)
def test_everything_comes_back_and_every_line_fits_the_schema(reading, saying):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        with new_shelf(root / "a") as first, new_shelf(root / "b") as second:
            for event in reading + saying:
                libraries.happen(first, event)
            path = exported(first, root / "all.cbl")
            done = imported(second, path)
            assert (done.failed, done.skipped) == (0, 0)
            assert tables(second) == tables(first)
            assert imported(second, path).added == imported(first, path).added == 0
            for line in contents(first):
                SCHEMA.validate(json.loads(line))


@pytest.mark.parametrize("name", STATEMENTS)
@settings(max_examples=5)
@given(st.data())
def test_every_kind_of_statement_is_a_line_of_cbl(name, data):
    statement = data.draw(libraries.statements_of(STATEMENTS[name]))
    said = cbl.Said(statement, MAY, retracted=data.draw(st.booleans()))
    SCHEMA.validate(json.loads(cbl.cbl_lines(said)))
    with tempfile.TemporaryDirectory() as folder:
        assert items(written(Path(folder), cbl.cbl_lines(said))) == [said]
    assert not {"stated", "retracted"} & {f.encode_name for f in msgspec.structs.fields(statement)}


def test_the_schema_refuses_what_the_reader_does():
    assert SCHEMA.is_valid({"type": "page", "url": OTTERS, "html": "<p>"})
    for record in ({"type": "page"}, {"type": "cake"}, {"type": "tag", "url": OTTERS, "nam": "x"}):
        assert not SCHEMA.is_valid(record)


def test_pages_of_an_allowed_site_and_of_one_blocked_later_come_back(shelf, other_shelf, tmp_path):
    shelf.library.answer(requests.SetRule("mail.google.com", "allow"))
    for url in ("https://mail.google.com/", OTTERS):
        shelf.add(url, "Otters", "They float.")
    shelf.library.answer(requests.SetRule("otters.example", "block"))
    done = imported(other_shelf, exported(shelf, tmp_path / "all.cbl"))
    assert tables(other_shelf) == tables(shelf)
    assert "keeps more of mail.google.com" in done.notices[0]
    assert len(statements.every(other_shelf.library.db, SiteRule)) == 2


def test_a_page_too_large_for_one_line_takes_several(shelf, other_shelf, tmp_path, monkeypatch):
    monkeypatch.setattr(cbl, "_LINE_BYTES", 500)
    for word in libraries.WORDS:
        shelf.add(OTTERS, "Otters", word)
    path = exported(shelf, tmp_path / "all.cbl")
    assert len(path.read_bytes().splitlines()) > len(libraries.WORDS)
    imported(other_shelf, path)
    assert tables(other_shelf) == tables(shelf)


def test_the_manual_describes_every_kind_of_statement():
    manual = (Path(__file__).parents[2] / "docs/cbl.md").read_text("utf-8")
    assert [name for name in STATEMENTS if f"\n| `{name}` |" not in manual] == []


def test_a_note_that_comes_back_with_other_line_ends_is_not_doubled(shelf, tmp_path):
    shelf.add(OTTERS, "Otters", "They float.")
    shelf.library.write(lambda: statements.put(shelf.library.db, Note(OTTERS, "One\r\ntwo")))
    imported(shelf, exported(shelf, tmp_path / "all.html"))
    imported(shelf, exported(shelf, tmp_path / "all.csv"))
    assert statements.every(shelf.library.db, Note) == [Note(OTTERS, "One\r\ntwo")]
