"""Statements that are past a limit, as they are stored and as files bring them."""

import json

import pytest

from sour import SourError
from sour.store import statements
from sour_schema.annotations import Note, Tag
from sour_schema.sessions import Session
from tests.formats.samples import KELP, OTTERS, contents, counts, imported, written

LONG = "x" * 300


@pytest.mark.parametrize("said", [Tag(OTTERS, LONG), Note(OTTERS, LONG * 400), Session(" ")])
def test_a_statement_past_a_limit_is_refused_and_spoils_no_read(shelf, said):
    with pytest.raises(SourError, match="cannot be kept"):
        shelf.library.write(lambda: statements.put(shelf.library.db, said))
    assert list(statements.after(shelf.library.db, 0)) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"url,tags,note\n{OTTERS},{LONG},{LONG * 400}\n"),
        ("a.md", f"---\ntags: [{LONG}, ' ']\n---\n# Otters\n\nThey float."),
        ("a.json", [{"href": OTTERS, "description": "", "extended": "\ud83d", "tags": LONG}]),
        ("b.json", [{"href": OTTERS, "description": "\ud83d", "tags": f"{LONG} \ud83d"}]),
    ],
    ids=lambda value: value[:6] if isinstance(value, str) else "",
)
def test_another_programs_long_tag_is_shortened(shelf, tmp_path, name, content):
    assert counts(imported(shelf, written(tmp_path, content, name))) == (1, 0, 0, 0)
    assert LONG[:190] in [tag.name for tag in statements.every(shelf.library.db, Tag)]
    assert contents(shelf)


def test_a_line_of_cbl_past_a_limit_fails_alone(shelf, tmp_path):
    lines = [json.dumps({"type": "tag", "url": KELP, "name": name}) for name in (LONG, "sea")]
    assert counts(imported(shelf, written(tmp_path, "\n".join(lines)))) == (1, 0, 0, 1)
