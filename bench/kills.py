"""Kills each process at random moments and checks for loss: python -m bench.kills [KILLS].

Chromium reads pages while a second native port sends captures without a pause, so that most kills
land in the middle of a write.
"""

import contextlib
import itertools
import random
import sqlite3
import sys
import threading
import time
from collections import Counter

import psutil

from e2e.driver import processes
from e2e.driver.chromium import Chromium
from e2e.driver.installation import Installation
from e2e.driver.rig import rig
from e2e.driver.web import Web
from sour.model.home import Home
from sour_schema.requests import Capture
from tests.support import NativePort, article, until, visit

VICTIMS = ("daemon", "worker", "relay", "browser")


def page(url: str) -> str:
    return article(f"Page {url}", *[f"Otters hold hands while they sleep, says {url}."] * 20)


class Flood(threading.Thread):
    """Sends each capture until it is acknowledged, as the extension does."""

    def __init__(self, home: Home) -> None:
        super().__init__()
        self.home = home
        self.port = NativePort(home)
        self.acknowledged: list[str] = []
        self.stopping = False

    def deliver(self, capture: Capture) -> bool:
        try:
            if self.port.ask(capture)["type"] == "reply":
                return True
        except (EOFError, OSError):
            pass
        self.port.close()
        self.port = NativePort(self.home)
        return False

    def run(self) -> None:
        for number in itertools.count():
            url = f"http://flood.example/{number}"
            capture = Capture(url, visit(), page(url))
            while not self.deliver(capture):
                pass
            self.acknowledged.append(url)
            if self.stopping:
                return self.port.close()
        return None


def kill(victim: str, browser: Chromium, flood: Flood, daemon: psutil.Process) -> None:
    if victim == "daemon":
        processes.kill([daemon])
    elif victim == "worker":
        processes.kill(daemon.children())
    elif victim == "relay":
        flood.port.process.kill()
        browser.kill_relay()
    else:
        browser.kill()
        browser.start()


def run_kills(browser: Chromium, web: Web, kills: int) -> list[str]:
    """Returns the URL of each capture that must now be in the library."""
    chance, sour = random.Random(kills), browser.sour
    flood, owed = Flood(sour.home), []
    flood.start()
    try:
        for turn, victim in zip(range(kills), itertools.cycle(VICTIMS), strict=False):
            urls = [f"http://read.example/{turn}/{number}" for number in range(3)]
            first, *burst = [web.serve(url, page(url)) for url in urls]
            browser.read(first)
            daemon = psutil.Process(sour.report("status")["pid"])
            browser.worker.evaluate("urls => urls.forEach(url => chrome.tabs.create({url}))", burst)
            time.sleep(chance.uniform(0, 0.6))
            kill(victim, browser, flood, daemon)
            # A browser that lives must also deliver what was in flight.
            owed += [first] if victim == "browser" else urls
            until(lambda latest=owed[-3:]: all(map(sour.stored, latest)), seconds=90)
            browser.close_tabs()
    finally:
        flood.stopping = True
        flood.join()
    return owed + flood.acknowledged


def faults(sour: Installation, owed: list[str]) -> list[str]:
    with sour.connect() as library:
        until(lambda: not library.status().waiting_for_index, seconds=120)
        unfound = [url for url in owed if url not in [hit.url for hit in library.search(url)]]
    with contextlib.closing(sqlite3.connect(sour.home.database)) as database:
        damage = [line for (line,) in database.execute("pragma integrity_check") if line != "ok"]
        rows = database.execute(
            """select url from pages join visits on page_id = pages.id
            where title = 'Page ' || url and not cut_short"""
        )
        visits = Counter(url for (url,) in rows)
    return [
        *damage,
        *(f"lost: {url}" for url in owed if not visits[url]),
        *(f"stored twice: {url}" for url, count in visits.items() if count > 1),
        *(f"not searchable: {url}" for url in unfound),
    ]


def main(kills: int) -> None:
    with rig() as (sour, web, browser):
        owed = run_kills(browser.start(), web, kills)
        found = faults(sour, owed)
    print(
        *found, f"{kills} kills, {len(owed):,} acknowledged captures, {len(found)} faults", sep="\n"
    )
    sys.exit(bool(found))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
