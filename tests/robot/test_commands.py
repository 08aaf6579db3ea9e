"""The commands, against the real daemon."""

import json
import os
import subprocess

import psutil

from tests.robot.web import page
from tests.structure.books import book
from tests.support import SOUR, until


def test_a_crawl_goes_on_after_the_daemon_is_killed(web, home, run):
    names = [f"p{n}" for n in range(60)]
    site = web.serve({"/": page("Start", *names), "*": lambda handler: page(handler.path)})
    command = [SOUR, "crawl", site.url, "--delay", "0.1"]
    with subprocess.Popen(command, env=os.environ | {"SOUR_HOME": str(home.root)}) as first:
        until(lambda: len(site.asked) > 20)
        psutil.Process(json.loads(run("status", "--json").stdout)["pid"]).kill()
        assert first.wait() != 0
    assert "stopped" in run("crawl").stdout
    assert run("crawl", site.url).stdout.startswith("61 added")
    assert site.paths.count("/") == site.paths.count("/p0") == 1
    assert json.loads(run("status", "--json").stdout)["pages"] == 61


def test_from_a_folder_to_its_structure_a_session_and_a_collection(run, tmp_path):
    made = book([2, 1], base=f"{tmp_path.as_uri()}/book/")
    (folder := tmp_path / "book").mkdir()
    for url, markup in made.pages.items():
        (folder / url.rpartition("/")[2]).write_text(markup)
    run("collections", "add", "Guide", folder)
    assert run("collections", "refresh", "Guide").stdout.startswith("6 added")
    found = json.loads(run("structure", folder, "--json", "--session", "Guide").stdout)
    assert found["order"] == made.order
    assert {edge["type"] for edge in found["edges"]} == {"chapter", "section", "next", "prev"}
    assert [
        tab["url"] for tab in json.loads(run("sessions", "show", "Guide", "--json").stdout)["tabs"]
    ] == made.order
    assert "xhv:chapter" in run("structure", folder, "--rdf").stdout
    assert "every 168 hours" in run("collections", "schedule", "Guide", "weekly").stdout
    assert "6 pages" in run("collections", "share", "Guide", tmp_path / "guide.cbl").stdout


def test_bad_input_gets_one_line(web, run):
    site = web.serve({"/robots.txt": "User-agent: *\nDisallow: /closed"})
    for cause, *command in [
        ("does not exist", "crawl", "example.test"),
        ("cannot be crawled", "crawl", "ftp://example.test/"),
        ("error 404", "crawl", site.url),
        ("robots.txt forbids", "crawl", f"{site.url}/closed"),
        ("not in the library", "structure", site.url),
        ("not in the library", "fetch", site.url),
        ("no collection", "collections", "refresh", "None"),
    ]:
        (line,) = run(*command, status=1).stderr.splitlines()
        assert cause in line
