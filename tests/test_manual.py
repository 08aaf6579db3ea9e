"""The manual's links lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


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
