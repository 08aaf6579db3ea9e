"""What the host takes of the machine: time to start, memory, the processor when idle, and disk."""

import statistics
import time
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

import psutil

import sour
from bench.timing import seconds
from e2e.driver.installation import Installation
from e2e.driver.processes import runs
from e2e.driver.reading import read
from sour.client.api import Client
from sour.model.home import Home

_STARTS = 5
_SETTLES_SECONDS, _MOST_SETTLINGS = 8, 10
_IDLE_SECONDS = 30
_A_CONNECTION = 1000
"""Fewer captures than the daemon takes from one client in a minute."""


def kilobytes_a_page(home: Home, pages: int) -> float:
    return sum(file.stat().st_size for file in home.root.rglob("*")) / pages / 1000


def wait_until_caught_up(library: Client) -> None:
    while (now := library.status()).waiting_for_model + now.waiting_for_facets:
        time.sleep(0.2)


def start_to_first_answer(installed: Installation, queries: list[str]) -> float:
    """The median seconds of `sour search` with no daemon running. The files are in the cache."""
    times = []
    for query in queries[:_STARTS]:
        installed.stop()
        times.append(seconds(lambda query=query: installed.run("search", "--", query)))
    return statistics.median(times)


def _host(home: Home) -> list[psutil.Process]:
    """The daemon, its workers, and the relay of each browser."""
    with sour.connect(home.root) as library:
        daemon = psutil.Process(library.status().pid)
    relays = [p for p in psutil.Process().children(recursive=True) if runs(p, "sour.relay")]
    return [daemon, *daemon.children(), *relays]


def _wait_until_idle(daemon: psutil.Process) -> None:
    """It may first compact its index."""
    for _ in range(_MOST_SETTLINGS):
        before = daemon.cpu_times()
        time.sleep(_SETTLES_SECONDS)
        if daemon.cpu_times() == before:
            return


def memory(home: Home) -> dict[str, float]:
    """In megabytes, once all is quiet. Linux alone tells the two apart."""
    _wait_until_idle(_host(home)[0])
    maps = [part for process in _host(home) for part in process.memory_maps()]
    anonymous = sum(part.anonymous for part in maps)
    unshared = sum(part.private_clean + part.private_dirty for part in maps)
    return {"private": anonymous / 1e6, "with mapped files": unshared / 1e6}


def idle_milliseconds(home: Home) -> float:
    """Of processor time in a minute."""
    processes = _host(home)
    time.sleep(_SETTLES_SECONDS)

    def spent() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    before = spent()
    time.sleep(_IDLE_SECONDS)
    return (spent() - before) * 1000 * 60 / _IDLE_SECONDS


def memory_over_captures(home: Home, pages: Iterator[tuple[str, str]], count: int) -> list[float]:
    """Private megabytes after each fifth of the captures. Related pages are asked for each."""
    figures = []
    for done in range(_A_CONNECTION, count + 1, _A_CONNECTION):
        with sour.connect(home.root) as library:
            for url, html in islice(pages, _A_CONNECTION):
                read(library, url, html, datetime.now().astimezone())
                library.related(url)
            wait_until_caught_up(library)
        if done % (count // 5) == 0:
            figures.append(memory(home)["private"])
    return figures
