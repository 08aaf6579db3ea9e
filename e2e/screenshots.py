"""Takes the docs' pictures on a library of the PostgreSQL, Python and Apache manuals."""

import argparse
import gzip
import itertools
import json
import random
from datetime import datetime, timedelta
from pathlib import Path

from playwright.sync_api import Page

from e2e.driver.chromium import Chromium
from e2e.driver.installation import CHECKOUT, Installation
from e2e.driver.reading import read
from e2e.driver.rig import rig
from e2e.driver.waiting import until
from e2e.driver.web import Web
from sour.client.api import Client
from sour_schema.annotations import Annotate
from sour_schema.searches import SaveSearch

READING = "http://postgres.example/wal-intro.html"
OTHER = "http://postgres.example/wal-async-commit.html"
HUB = "http://postgres.example/sql-commands.html"
QUERY = "certificate revocation"
SESSION = "Crash recovery"
SEARCHES = ("url rewriting", "asyncio tasks", "regular expressions", QUERY, "write-ahead log")
VIEWS = {
    "home": {},
    "search": {"q": QUERY},
    "fuzzy": {"q": "about:security>=0.5"},
    "nothing": {"q": "zzyzx"},
    "problem": {"q": "after:whenever"},
    "page": {"page": READING},
    **{tab: {"page": READING, "tab": tab} for tab in ("visits", "links", "members", "changes")},
    "map": {"view": "map", "page": READING},
    "hub": {"view": "map", "page": HUB},
    "zoom": {"view": "map", "page": HUB, "zoom": "in"},
    "results-map": {"view": "map", "q": "replication"},
    "compare": {"view": "compare", "page": READING, "other": OTHER},
    "choice": {"view": "compare", "page": READING},
    "term": {"view": "thesaurus", "term": "databases"},
    "session": {"view": "session", "name": SESSION},
    **{
        name: {"view": name}
        for name in ("subjects", "thesaurus", "trails", "sessions", "settings", "welcome")
    },
}
IN_THE_DOCS = {"search": "manager", "page": "page", "map": "map", "trails": "trails"}


def shoot(page: Page, path: Path, width: int, height: int, scheme: str = "light") -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.locator("main:not([aria-busy=true])").wait_for(state="attached")
    page.screenshot(path=path)


def load_manuals(source: Path, sour: Installation, web: Web) -> None:
    """The loopback server speaks only http, so the manuals are filed under it."""
    lines = gzip.decompress(source.read_bytes()).replace(b'"https://', b'"http://').splitlines()
    records, now = [json.loads(line) for line in lines], datetime.now().astimezone()
    for number, record in enumerate(records):
        web.serve(record["url"], record["html"])
        record["at"] = (now - timedelta(days=5, hours=number * 7919 % 9000)).isoformat()
    (copy := sour.folder / "manuals.cbl").write_text("".join(json.dumps(r) + "\n" for r in records))
    sour.run("import", copy)


def browse(library: Client, web: Web, words: str, at: datetime, chance: random.Random) -> None:
    """A search, its best result, and a few links from there to pages on the same matter."""
    matching = [hit.url for hit in library.search(words, 25)]
    results = read(library, f"https://duckduckgo.com/?q={words.replace(' ', '+')}", None, at)
    waiting, seen = [(url, results) for url in matching[1::-1]], set(matching[:2])
    while waiting:
        url, origin = waiting.pop()
        at += timedelta(seconds=(seconds := chance.randint(20, 400)))
        visit = read(library, url, web.pages[url].body.decode(), at, origin, seconds)
        onward = [m.url for m in library.show(url).members if m.url in set(matching) - seen]
        for link in onward[: chance.randint(1, 2) if len(seen) < 6 else 0]:
            seen.add(link)
            waiting.append((link, visit))


def give_a_past(library: Client, web: Web) -> None:
    now, chance = datetime.now().astimezone(), random.Random(3)
    older = web.pages[READING].body.decode().replace("standard method", "common technique")
    read(library, READING, older.replace("significantly", "somewhat"), now - timedelta(days=900))
    for words, hours in zip(SEARCHES, (50, 27, 23, 4, 1), strict=True):
        browse(library, web, words, now - timedelta(hours=hours), chance)
    library.save_session(SESSION, query="crash recovery checkpoint", limit=8)
    library.save_session("Setting up TLS", query="ssl certificates", limit=5)
    library.call(SaveSearch("Replication", "replication site:postgres.example"))
    note = "Why one flush at commit is enough."
    library.call(Annotate([READING], add_tags=["durability"], note=note))
    until(lambda: library.status().waiting_for_index == 0)


def shoot_everything(browser: Chromium, folder: Path) -> None:
    for name, params in VIEWS.items():
        page = browser.manager(**params).page
        for width, scheme in itertools.product((1280, 400), ("light", "dark")):
            shoot(page, folder / f"{name}-{width}-{scheme}.png", width, 800, scheme)
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manuals", type=Path)
    parser.add_argument("--all", type=Path, help="also put every view, size and scheme here")
    options = parser.parse_args()
    images = CHECKOUT / "docs" / "images"
    with rig() as (sour, web, browser):
        load_manuals(options.manuals, sour, web)
        with sour.connect() as library:
            give_a_past(library, web)
        sidebar = browser.start().sidebar()
        for name, picture in IN_THE_DOCS.items():
            shoot(browser.manager(**VIEWS[name]).page, images / f"{picture}.png", 1200, 720)
        if options.all:
            shoot_everything(browser, options.all)
        browser.read(READING)
        until(sidebar.titles)
        shoot(sidebar.page, images / "sidebar.png", 340, 640)
        if options.all:
            sour.run("replay", "--session", SESSION, "--step")
            sidebar.replay.wait_for()
            until(sidebar.titles)
            for scheme in ("light", "dark"):
                shoot(sidebar.page, options.all / f"sidebar-{scheme}.png", 320, 720, scheme)


if __name__ == "__main__":
    main()
