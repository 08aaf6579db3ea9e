"""Times every view on an existing library: python -m bench.views HOME QUERIES.jsonl.

Each figure is a whole request to the daemon: the queries, the rendering and the socket. Pages,
queries and days are drawn at random. The library gains trails, versions and sessions the first
time, so give it a copy.
"""

import os
import random
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date, datetime, timedelta
from html import escape
from pathlib import Path
from typing import Any

import psutil

import sour
from bench.ranking import read_cases
from bench.timing import percentiles, seconds
from e2e.driver.reading import read
from sour.client.api import Client
from sour.model.home import Home
from sour_schema.requests import Request
from sour_schema.thesaurus import FindTerms
from sour_schema.views import ManagerView, SidebarSearch, SidebarView

_SAMPLE = 100
_DAYS, _VISITS_A_DAY = 4, 280
"""Fewer in all than the daemon takes from one client in a minute."""
_CHANGED = "Changed pages"
_HUB = "https://hub.example/"


def give_a_past(library: Client, urls: list[str], chance: random.Random) -> None:
    now = datetime.now().astimezone()
    for day in range(_DAYS):
        trail: list[str] = []
        for minute in range(_VISITS_A_DAY):
            trail = trail if chance.random() < 0.9 else []
            at = now - timedelta(days=day + 1, minutes=-2 * minute)
            origin = chance.choice(trail[-3:]) if trail else None
            trail.append(read(library, chance.choice(urls), None, at, origin))
    links = "".join(f'<p>See <a href="{url}">this</a>.' for url in chance.sample(urls, 500))
    read(library, _HUB, f"<title>Hub</title><main>{links}", now)
    changed = chance.sample(urls, 30)
    for page in map(library.show, changed):
        lines = [
            f"{line} Amended." if n % 4 else line for n, line in enumerate(page.text.splitlines())
        ]
        read(
            library,
            page.url,
            f"<title>{escape(page.title)}</title><main><p>" + "<p>".join(map(escape, lines)),
            now,
        )
    for number in range(50):
        library.save_session(f"Session {number}", chance.sample(urls, 100))
    library.save_session(_CHANGED, changed)


def cases(
    library: Client, urls: list[str], queries: list[str]
) -> dict[str, Callable[[], Request[Any]]]:
    pick = random.Random(1).choice
    terms = [term.name for term in library.call(FindTerms(limit=100))]
    trails = [str(trail.id) for trail in library.trails(100)]
    changed = [tab.url for tab in library.session(_CHANGED).tabs]
    days = [
        str(date.fromordinal(datetime.now().astimezone().toordinal() - n)) for n in range(_DAYS)
    ]

    def view(**params: str | list[str]) -> Callable[[], Request[Any]]:
        return lambda: ManagerView(
            {k: v if isinstance(v, str) else pick(v) for k, v in params.items()}
        )

    return {
        "home": view(),
        "search": view(q=queries),
        "search, fuzzy": view(q=[f'about:"{term}">=0.6' for term in terms]),
        "page": view(page=urls),
        "page, visits": view(page=urls, tab="visits"),
        "page, links": view(page=urls, tab="links"),
        "page, members": view(page=urls, tab="members"),
        "page, changes": view(page=changed, tab="changes"),
        "map of a page": view(view="map", page=urls),
        "map of a hub": view(view="map", page=_HUB),
        "map of members": view(view="map", page=urls, zoom="in"),
        "map of results": view(view="map", q=queries),
        "subjects": view(view="subjects"),
        "compare": view(view="compare", page=urls, other=urls),
        "thesaurus": view(view="thesaurus"),
        "term": view(view="thesaurus", term=terms),
        "trails": view(view="trails", day=days),
        "trail": view(view="trail", id=trails),
        "sessions": view(view="sessions"),
        "session": view(view="session", name=[f"Session {n}" for n in range(50)]),
        "settings": view(view="settings"),
        "sidebar": lambda: SidebarView(pick(urls)),
        "sidebar, search": lambda: SidebarSearch(pick(queries)),
    }


def main(home: Home, queries: Path) -> None:
    with sour.connect(home.root) as library:
        with closing(sqlite3.connect(home.database)) as db:
            urls = [url for (url,) in db.execute("select url from pages where version_id not null")]
        if _CHANGED not in [session.name for session in library.sessions()]:
            give_a_past(library, urls, random.Random(0))
        while (
            (status := library.status()).waiting_for_index
            + status.waiting_for_model
            + status.waiting_for_facets
        ):
            time.sleep(1)
        daemon = psutil.Process(status.pid)
        print(f"{status.pages:,} pages, {status.visits:,} visits. In ms:")
        print(f"{'':16}", *(f"{name:>7}" for name in ("p50", "p95", "first", "CPU")))
        for name, make in cases(
            library, urls, [case["ask"] for case in read_cases(queries)]
        ).items():
            began = sum(daemon.cpu_times()[:2])
            times = [seconds(lambda make=make: library.call(make())) for _ in range(_SAMPLE)]
            work = (sum(daemon.cpu_times()[:2]) - began) / _SAMPLE
            figures = [*percentiles(times), 1000 * times[0], 1000 * work]
            print(f"{name:16}", *(f"{figure:7.1f}" for figure in figures), flush=True)
        print(f"load average {os.getloadavg()[0]:.1f}")
        library.stop()


if __name__ == "__main__":
    main(Home(sys.argv[1]), Path(sys.argv[2]))
