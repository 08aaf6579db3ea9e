"""The command line, as a process."""

import json
import re
from pathlib import Path

import click
import pytest

from sour.cli import main
from tests.support import article, write_cbl

WAL, CHECKPOINT = "https://db.example/wal?x=a%2Fb", "https://notes.example/checkpoints"


@pytest.fixture
def filled(run, tmp_path):
    text = "The write-ahead log records each change before a checkpoint flushes dirty pages."
    pages = [
        {"url": WAL, "html": article("Write-ahead log", text, "Pass --error-on-warnings.")},
        {
            "url": CHECKPOINT,
            "html": article(
                "Checkpoints", "A checkpoint flushes dirty pages and trims the write-ahead log."
            ),
        },
        {"url": "https://evil.example/", "html": article("Bell \x9b31m\x1b[2J\u202e", "Otters.")},
    ]
    assert "3 added" in run("import", write_cbl(tmp_path / "in.cbl", *pages)).stdout
    return lambda *arguments: json.loads(run(*arguments, "--json").stdout)


def test_json_output_has_the_public_names(filled):
    assert {"pages": 3, "visits": 3}.items() <= filled("status").items()
    (hit,) = filled("search", "checkpoint", "--limit", "1")
    assert hit["url"] == CHECKPOINT and {"title", "snippet", "score"} <= hit.keys()
    (other,) = filled("related", WAL)
    assert other["url"] == CHECKPOINT and {"title", "score", "reasons"} <= other.keys()
    page = filled("show", WAL)
    assert (page["url"], page["class"], page["domains"]) == (WAL, "HTTPHTML", ["db", "example"])
    assert {
        "address",
        "type",
        "title",
        "text",
        "visits",
        "facets",
        "links",
        "members",
    } <= page.keys()


def test_a_query_may_begin_with_a_dash(filled):
    assert [hit["url"] for hit in filled("search", "--error-on-warnings")] == [WAL]
    assert [hit["url"] for hit in filled("search", "checkpoint", "-trims")] == [WAL]


def test_a_page_cannot_command_the_terminal(filled, run):
    for arguments in (("search", "otters"), ("show", "https://evil.example/")):
        printed = run(*arguments).stdout
        assert "Bell" in printed and not set("\x9b\x1b\u202e") & set(printed)


def test_forget_needs_a_yes(filled, run):
    assert "1 page" in run("forget", "--site", "db.example", status=1).stderr
    assert filled("status")["pages"] == 3
    assert filled("forget", "--site", "db.example", "--yes") == {"pages": 1, "visits": 1}


def test_blocking_a_site_offers_to_purge_it_with_a_count(filled, run):
    assert "still holds 1 page" in run("rules", "block", "db.example").stdout
    run("pause")
    assert filled("rules") == {"paused": True, "sites": {"db.example": "block"}}
    run("resume")
    assert filled("rules", "remove", "db.example") == {"paused": False, "sites": {}}


def test_a_failure_is_one_line_with_the_cause(run, tmp_path):
    (tmp_path / "bad.cbl").write_text("<html>\n")
    causes = {
        ("show", "https://a.example/"): "not in the library",
        ("related", "nowhere"): "not a page's URL",
        ("search", "x", "--limit", "0"): "limit",
        ("search", "\udcff"): "UTF-8",
        ("import", tmp_path / "gone.cbl"): "does not exist",
        ("import", tmp_path / "bad.cbl"): "line 1",
        ("replay", "https://a.example/"): "No browser is connected",
    }
    for arguments, cause in causes.items():
        (line,) = run(*arguments, status=1).stderr.splitlines()
        assert cause in line
    (line,) = run("show", status=2).stderr.splitlines()
    assert "URL" in line


def test_stop_stops(run):
    run("status")
    assert run("stop").stdout == "Stopped.\n"
    assert "not running" in run("stop").stdout


def test_every_command_is_documented():
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    documented = set(re.findall(r"`sour ([a-z-]+)", manual))
    assert documented == set(main.list_commands(click.Context(main)))


def test_a_pipe_gets_utf_8_whatever_the_local_code_page(run, tmp_path, monkeypatch):
    page = {"url": WAL, "html": article("Ενυδρίδες", "Otters float.")}
    run("import", write_cbl(tmp_path / "in.cbl", page))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Ενυδρίδες" in run("search", "otters").stdout
