"""Takes the docs' pictures on a library of the PostgreSQL, Python and Apache manuals."""

import argparse
import gzip
import itertools
import json
from pathlib import Path

from playwright.sync_api import Page

from e2e.driver.installation import CHECKOUT, Installation
from e2e.driver.rig import rig
from e2e.driver.waiting import until
from e2e.driver.web import Web

READING = "http://postgres.example/wal-intro.html"
QUERY = "certificate revocation"
MANAGER_VIEWS = {
    "home": {},
    "search": {"q": QUERY},
    "typo": {"q": "chekcpoint"},
    "profile": {"page": READING},
    "rules": {"view": "rules"},
    "welcome": {"view": "welcome"},
}


def shoot(page: Page, path: Path, width: int, height: int, scheme: str = "light") -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
    page.screenshot(path=path)


def load_manuals(source: Path, sour: Installation, web: Web) -> None:
    """The loopback server speaks only http, so the manuals are filed under it."""
    lines = gzip.decompress(source.read_bytes()).replace(b'"https://', b'"http://')
    (copy := sour.folder / "manuals.cbl").write_bytes(lines)
    sour.run("import", copy)
    for record in map(json.loads, lines.splitlines()):
        web.serve(record["url"], record["html"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manuals", type=Path)
    parser.add_argument("--all", type=Path, help="also put every view, size and scheme here")
    options = parser.parse_args()
    images = CHECKOUT / "docs" / "images"
    with rig() as (sour, web, browser):
        load_manuals(options.manuals, sour, web)
        sidebar = browser.start().sidebar()
        shoot(browser.manager(q=QUERY).page, images / "manager.png", 1000, 640)
        browser.read(READING)
        until(sidebar.titles)
        shoot(sidebar.page, images / "sidebar.png", 340, 640)
        if not options.all:
            return
        sidebar.press("More")
        shoot(sidebar.page, options.all / "sidebar-menu-dark.png", 320, 640, "dark")
        sidebar.press("Forget this site…")
        sidebar.dialog.wait_for()
        shoot(sidebar.page, options.all / "sidebar-dialog-light.png", 320, 640)
        for name, params in MANAGER_VIEWS.items():
            page = browser.manager(**params).page
            for width, scheme in itertools.product((1100, 360), ("light", "dark")):
                shoot(page, options.all / f"{name}-{width}-{scheme}.png", width, 720, scheme)


if __name__ == "__main__":
    main()
