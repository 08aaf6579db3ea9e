"""What a file may do to a library: by `sour import`, and through the inbox."""

import json
import zipfile

import pytest

from sour.store import statements
from sour_schema import requests
from sour_schema.annotations import Tag
from sour_schema.directory import Citation, Publication
from tests.formats.samples import KELP, MAY, OTTERS, counts, imported, written
from tests.support import article, files_holding, until

PAGE = {"type": "page", "url": OTTERS, "html": article("Otters", "They float.")}
LOOSENING = [
    {"type": "site_rule", "site": "Mail.Google.com", "action": "allow"},
    {"type": "site_rule", "site": "blocked.example", "retracted": True},
    {"type": "site_rule", "site": "www.blocked.example", "action": "address_only"},
    {"type": "action", "name": "Copy", "query": "x", "do": "export", "value": "shared"},
    {"type": "tracked", "url": KELP},
    {"type": "subscription", "url": KELP},
    {"type": "publication", "name": "Sea"},
]


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def sites(shelf):
    return shelf.library.answer(requests.GetRules()).sites


def test_a_hand_written_statement_loads_under_the_privacy_rules(shelf, tmp_path):
    urls = ["HTTPS://Otters.example/?utm_source=x#top", "https://mail.google.com/qzjxk", "otters"]
    path = written(tmp_path, lines(*({"type": "tag", "url": url, "name": "sea"} for url in urls)))
    assert [counts(imported(shelf, path)) for _ in range(2)] == [(1, 0, 1, 1), (0, 1, 1, 1)]
    assert statements.every(shelf.library.db, Tag) == [Tag(OTTERS, "sea")]
    assert files_holding(shelf.home.root, "qzjxk") == []


def test_a_kept_page_from_a_file_loses_its_secrets(shelf, tmp_path):
    secret, at = f"{KELP}?token=qzjxk", MAY.isoformat()
    version = {"at": at, "last_at": at, "title": secret, "text": {"main": [["paragraph", secret]]}}
    version["references"] = [["Part Of", secret, secret], ["Part Of", "javascript:qzjxk"]]
    page = {
        "type": "page",
        "url": f"{OTTERS}?token=qzjxk",
        "inserted_at": at,
        "versions": [version],
    }
    assert imported(shelf, written(tmp_path, lines(page))).added == 1
    assert (shelf.show(OTTERS).visits, shelf.show(OTTERS).links[0].url) == ([], KELP)
    assert files_holding(shelf.home.root, "qzjxk") == []


@pytest.mark.parametrize("record", LOOSENING)
def test_a_file_loosens_nothing_unless_it_is_trusted(shelf, tmp_path, record):
    shelf.library.answer(requests.SetRule("blocked.example", "block"))
    path = written(tmp_path, lines(record))
    done = imported(shelf, path)
    assert (done.skipped, "--trust" in done.notices[0]) == (1, True)
    assert sites(shelf) == {"blocked.example": "block"}
    assert statements.last_number(shelf.library.db) == 1
    done = imported(shelf, path, trust=True)
    assert (done.added, len(done.notices)) == (1, 1)


def test_no_imported_file_forgets_a_page_or_defines_a_program(shelf, tmp_path):
    shelf.add(OTTERS, "Otters", "They float.")
    stone = {"type": "forgotten", "subject": None, "since": "", "until": "9999", "whole": True}
    program = {"type": "action", "name": "x", "query": "x", "do": "run", "value": "true"}
    done = imported(shelf, written(tmp_path, lines(stone, program)), trust=True)
    assert (done.failed, shelf.find("otters")) == (2, [OTTERS])


def drop(shelf, name, text):
    inbox = shelf.home.root / "inbox"
    written(inbox, text, name)
    until(lambda: not (inbox / name).exists())
    return inbox


def test_a_file_in_the_inbox_loads_and_leaves(shelf):
    written(shelf.home.root / "inbox", lines(PAGE | {"url": KELP}), "unfinished.cbl.part")
    inbox = drop(shelf, "a.cbl", lines(PAGE))
    assert (shelf.find("otters"), shelf.library.status().warnings) == ([OTTERS], [])
    assert [path.name for path in inbox.iterdir()] == ["unfinished.cbl.part"]


def test_the_inbox_reports_a_bad_line_by_number_and_never_loosens(shelf):
    inbox = drop(shelf, "a.cbl", lines(LOOSENING[0]) + "{oops\n" + lines(PAGE))
    report = inbox / "failed" / "a.cbl.report.txt"
    assert report.read_text().startswith("a.cbl, line 2: it is not one whole JSON object.")
    assert (shelf.find("otters"), sites(shelf)) == ([OTTERS], {})
    assert str(report) in shelf.library.status().warnings[0]
    drop(shelf, "diary.md", "# My only copy")
    shelf.forget(OTTERS)
    assert files_holding(shelf.home.root, "They float") == []
    assert (inbox / "refused" / "diary.md").read_text() == "# My only copy"


def test_the_inbox_does_not_delete_an_archive_for_the_export_in_it(shelf, tmp_path):
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w") as archive:
        archive.writestr("a.cbl", lines(PAGE))
        archive.writestr("wedding.jpg", "My only copy")
    data = (tmp_path / "takeout.zip").read_bytes()
    assert (drop(shelf, "takeout.zip", data) / "refused" / "takeout.zip").read_bytes() == data


def test_a_publication_loads_without_the_addresses_that_are_none(shelf, tmp_path):
    citations = [{"url": "nonsense"}, {"url": OTTERS, "links": ["nonsense", KELP]}]
    record = {"type": "publication", "name": "Sea", "citations": citations}
    assert counts(imported(shelf, written(tmp_path, lines(record)))) == (1, 0, 0, 0)
    (kept,) = statements.every(shelf.library.db, Publication)
    assert kept.citations == [Citation(OTTERS, links=[KELP])]
