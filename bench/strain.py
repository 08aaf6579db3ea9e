"""Times the host under strain: python -m bench.strain PAGES.cbl.gz.

First, how soon a new page is findable while an import and its embedding backlog run. Then, pages
past the limits: how long each takes, the worker's peak memory, and how search fares meanwhile.
"""

import contextlib
import random
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import psutil

import sour
from bench.homes import scratch_library
from bench.timing import percentiles, seconds
from sour.client.api import Client
from sour_schema.requests import Capture
from tests.support import article, until, visit

HOSTILE = {
    "12 MB of random strings": "<pre>" + random.Random(0).randbytes(6_000_000).hex(" ", 6),
    "100,000 nested divs": "<div>" * 100_000,
    "900,000 misnested tags": "<b><p><a href=x>" * 300_000,
    "200,000 links": "".join(f'<a href="/{number}">link</a> ' for number in range(200_000)),
}


def time_findable(library: Client, number: int) -> float:
    word = f"zq{number}x"

    def capture_and_find() -> None:
        library.call(Capture(f"https://new.example/{number}", visit(), article("New", word)))
        until(lambda: library.search(word))

    return seconds(capture_and_find)


def watch(library: Client, work: Future[float]) -> tuple[float, float]:
    """The slowest search in milliseconds, and the largest worker in megabytes, until it is done."""
    daemon, slowest, largest = psutil.Process(library.status().pid), 0.0, 0
    while not work.done():
        slowest = max(slowest, seconds(lambda: library.search("error handling")))
        with contextlib.suppress(psutil.Error):
            largest = max([largest, *(child.memory_info().rss for child in daemon.children())])
        time.sleep(0.02)
    return 1000 * slowest, largest / 1e6


def main(pages: Path) -> None:
    with scratch_library(model=True) as library, ThreadPoolExecutor() as pool:
        other = sour.connect(library.status().home)
        importing, times, backlog = pool.submit(other.import_files, pages), [], 0
        while not importing.done():
            time.sleep(0.3)
            times.append(time_findable(library, len(times)))
            backlog = max(backlog, library.status().waiting_for_model)
        p50, p95 = percentiles(times)
        print(
            f"findable after {p50:.0f} / {p95:.0f} / {1000 * max(times):.0f} ms (p50 / p95 / most)"
        )
        print(f"  over {len(times)} captures, with up to {backlog:,} pages waiting for the model")
        for number, (name, html) in enumerate(HOSTILE.items()):
            capture = Capture(f"https://hostile.example/{number}", visit(), html)
            work = pool.submit(seconds, lambda capture=capture: other.call(capture))
            slowest, largest = watch(library, work)
            print(
                f"{name:25} {work.result():.2f} s, worker {largest:.0f} MB, "
                f"search at most {slowest:.0f} ms"
            )
        other.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
