"""What the manual names exists: its links, modules, commands, options and methods."""

import re
from pathlib import Path

import click

from sour.cli import main
from sour.client.api import Client

ROOT = Path(__file__).parents[1]
MANUAL = "\n".join(p.read_text("utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")])


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_has_its_target_and_every_page_is_listed():
    pages, broken = sorted(ROOT.glob("docs/*.md")), []
    for page in (ROOT / "README.md", *pages):
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
    assert [
        page.name
        for page in pages
        if f"(docs/{page.name})" not in (ROOT / "README.md").read_text("utf-8")
    ] == []


def test_each_idea_of_the_paper_names_modules_that_exist():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = text.partition("## From the paper to the code")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (?!Idea ).*\| (.*) \|$", section, re.MULTILINE)
    modules = [name.strip("`") for cell in cells for name in cell.split(", ")]
    assert modules and [name for name in modules if not (ROOT / "host/sour" / name).exists()] == []


def unknown_in(line):
    own = line.partition(" -- ")[0]  # The rest is passed on to the browser.
    command, words = main, own.split()
    while isinstance(command, click.Group) and words and re.fullmatch("[a-z][a-z-]*", words[0]):
        if not (command := command.get_command(click.Context(command), words.pop(0))):
            return True
    options = {name for one in command.params for name in one.opts + one.secondary_opts}
    return not options.union(["--help"]).issuperset(re.findall(r"--[a-z][a-z-]*", own))


def test_every_command_line_has_real_commands_and_options():
    lines = re.findall(r"(?:^|`)sour ([^`#|\n]*)", MANUAL, re.MULTILINE)
    assert lines and [*filter(unknown_in, lines)] == []


def test_the_python_methods_are_those_that_the_manual_names():
    methods = {name for name in dir(Client) if not name.startswith("_")} - {"call", "close"}
    assert {name for name in methods if not re.search(rf"[`.]{name}[`(]", MANUAL)} == set()
    # `answer` belongs to the daemon's own library, in the example of a view.
    assert set(re.findall(r"\blibrary\.(\w+)\(", MANUAL)) - {"answer"} <= methods
