"""Times the import of a long history: python -m bench.history [VISITS] [--format takeout].

A quarter of the visits are first visits, and the rest return to earlier pages, a few of them very
often. It runs on a tenth of the visits and then on all, while a second client searches.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

import sour
from bench.homes import scratch_library
from bench.timing import percentiles, seconds

_START_SECONDS = 1_600_000_000
_CHROMIUM_EPOCH_SECONDS = 11_644_473_600
_WHOLE_CHAIN = 0x30000000
_SYLLABLES = [c + v for c in "bcdfghklmnprstvw" for v in ("a", "e", "i", "o", "u", "an", "er")]


def _words(chance: random.Random, count: int) -> list[str]:
    """From 30,000 made-up words, the commoner ones far more often."""
    ranks = (int(30_000 ** chance.random()) + 200 for _ in range(count))
    size = len(_SYLLABLES)
    return ["".join(_SYLLABLES[rank // size**n % size] for n in range(3)) for rank in ranks]


def page(number: int) -> tuple[str, str]:
    chance = random.Random(number)
    words, site = _words(chance, chance.randint(4, 10)), int(5000 ** chance.random())
    query = f"?q={words[0]}+{words[1]}&page={number}" if number % 5 == 0 else ""
    url = f"https://www.site{site}.example/{number}/{'-'.join(words[:5])}{query}"
    return url, f"{' '.join(words).capitalize()} | Site {site}"


def visits(count: int) -> Iterator[tuple[int, int, int, int]]:
    """Each one's number, page, microseconds and the visit that led to it."""
    chance, pages = random.Random(0), 0
    for number in range(1, count + 1):
        if is_new := not pages or chance.random() < 0.25:
            pages += 1
        seen = pages if is_new else int(pages ** chance.random())
        origin = number - 1 if chance.random() < 0.6 else 0
        yield number, seen, (_START_SECONDS + 200 * number) * 10**6, origin


def write_chromium(path: Path, count: int) -> None:
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("create table urls (id integer primary key, url, title)")
        db.execute(
            "create table visits (id integer primary key, url, visit_time, from_visit, transition)"
        )
        db.executemany(
            f"""insert into visits
            values (?, ?, ? + {_CHROMIUM_EPOCH_SECONDS * 10**6}, ?4, {_WHOLE_CHAIN} + (?4 = 0))""",
            visits(count),
        )
        (pages,) = db.execute("select max(url) from visits").fetchone()
        rows = ((number, *page(number)) for number in range(1, pages + 1))
        db.executemany("insert into urls values (?, ?, ?)", rows)


def write_takeout(path: Path, count: int) -> None:
    with path.open("w") as file:
        file.write('{"Browser History": [')
        for number, seen, at, _ in visits(count):
            url, title = page(seen)
            entry = {"page_transition": "LINK", "title": title, "url": url, "time_usec": at}
            file.write("," * (number > 1) + json.dumps(entry))
        file.write("]}")


def _memory(daemon: psutil.Process) -> int:
    """Without mapped files, which the system takes back as it needs."""
    memory = daemon.memory_info()
    return memory.rss - getattr(memory, "shared", 0)


def measure(path: Path, *, model: bool) -> None:
    with scratch_library(model=model) as library, ThreadPoolExecutor(1) as pool:
        status = library.status()
        daemon, chance, times = psutil.Process(status.pid), random.Random(1), []
        library.search("warm")
        at_rest = peak = _memory(daemon)
        with sour.connect(status.home) as other:
            start = time.perf_counter()
            importing = pool.submit(other.import_files, path)
            for query in (" ".join(_words(chance, 2)) for _ in itertools.count()):
                times.append(seconds(lambda query=query: library.search(query)))
                peak = max(peak, _memory(daemon))
                if len(times) > 1 and importing.done():
                    break
                time.sleep(0.2)
            took, busy = time.perf_counter() - start, sum(daemon.cpu_times()[:2])
            done = importing.result()
            again = seconds(lambda: other.import_files(path))
        print(
            f"{done.added:,} visits to {library.status().pages:,} pages in {took:.1f} s "
            f"({busy:.1f} s of processor time), again in {again:.1f} s; "
            f"memory {at_rest >> 20} to {peak >> 20} MiB; search meanwhile "
            "p50 {:.0f} ms, p95 {:.0f} ms".format(*percentiles(times)),
            f"max {1000 * max(times):.0f} ms; load {os.getloadavg()[0]:.1f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("visits", type=int, nargs="?", default=500_000)
    parser.add_argument("--format", choices=["chromium", "takeout"], default="chromium")
    parser.add_argument("--no-model", action="store_true")
    options = parser.parse_args()
    write = write_chromium if options.format == "chromium" else write_takeout
    with tempfile.TemporaryDirectory() as folder:
        for count in (options.visits // 10, options.visits):
            write(path := Path(folder, str(count)), count)
            measure(path, model=not options.no_model)


if __name__ == "__main__":
    main()
