"""Times import, search and related pages beside the peers, on the same pages and queries.

Meilisearch runs if it is on PATH, and Xapian if /usr/bin/python3 has it. No peer reads HTML, so
each is given the plain text that resiliparse takes from it, and the time for that is kept apart.
"""

import gzip
import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

import sour
from bench.features import SAMPLE
from bench.homes import scratch_library
from bench.peers.fts5_peer import time_fts5
from bench.peers.meilisearch_peer import time_meilisearch
from bench.ranking import read_cases
from bench.real import RealPage, write_pages
from bench.synthetic import Reader, markup, query_for
from bench.timing import latencies

_PAGES = 20_000


class Course(NamedTuple):
    pages: Path
    """A CBL file of HTML."""
    queries: list[str]


def _made_up(path: Path, real: list[RealPage]) -> Course:
    chance, queries = random.Random(0), []

    def pages() -> Iterator[tuple[str, str]]:
        for page in Reader(real, _PAGES).pages():
            queries.append(query_for(page.versions[0], chance))
            yield page.url, markup(page.versions[0])

    write_pages(path, pages())
    return Course(path, [*filter(None, queries)])


def courses(data: Path, work: Path, real: list[RealPage]) -> dict[str, Course]:
    folder = data / "ranking"
    cases = read_cases(folder / "sites.refind.jsonl") + read_cases(folder / "sites.typo.jsonl")
    return {
        "Three manuals": Course(folder / "sites.cbl.gz", [case["ask"] for case in cases]),
        "Made-up pages": _made_up(work / "race.cbl.gz", real),
    }


def _as_text(path: Path) -> Iterator[dict[str, str]]:
    with gzip.open(path) as file:
        for record in map(json.loads, file):
            tree = HTMLTree.parse(record["html"])
            text = extract_plain_text(tree, preserve_formatting=False)
            yield {"url": record["url"], "title": tree.title or "", "text": text}


def time_sour(path: Path, task: dict[str, Any]) -> dict[str, Any]:
    """With the model. `import` ends when every page can be found by its words."""
    with scratch_library(model=True) as library, ThreadPoolExecutor(1) as pool:
        library.search("ready")
        with sour.connect(library.status().home) as other:
            start = time.perf_counter()
            importing = pool.submit(other.import_files, path)
            while not importing.done():
                time.sleep(0.05)
                now = library.status()
                if now.pages == len(task["pages"]) and not now.waiting_for_index:
                    break
            findable = time.perf_counter() - start
            importing.result()
        return {
            "import": findable,
            "with meanings and facets": time.perf_counter() - start,
            "search": latencies(library.search, task["queries"]),
            "related": latencies(library.related, task["urls"]),
        }


def time_peers(task: dict[str, Any]) -> dict[str, dict[str, Any]]:
    peers = {}
    if program := shutil.which("meilisearch"):
        peers["Meilisearch"] = time_meilisearch(program, task)
    else:
        print("Meilisearch is not on PATH.", file=sys.stderr)
    command = ["/usr/bin/python3", "-m", "bench.peers.xapian_peer"]
    xapian = subprocess.run(command, input=json.dumps(task), capture_output=True, text=True)
    if xapian.returncode == 0:
        peers["Xapian"] = json.loads(xapian.stdout)
    else:
        print("Xapian did not run:", xapian.stderr.splitlines()[-1], file=sys.stderr)
    return peers | {"SQLite FTS5": time_fts5(task)}


def run(course: Course) -> dict[str, Any]:
    """Imports and extraction are in seconds."""
    start, chance = time.perf_counter(), random.Random(0)
    pages = [*_as_text(course.pages)]
    extraction = time.perf_counter() - start
    task = {
        "pages": pages,
        "queries": chance.sample(course.queries, 2 * SAMPLE),
        "urls": [page["url"] for page in chance.sample(pages, 2 * SAMPLE)],
    }
    engines = {"SOUR": time_sour(course.pages, task)} | time_peers(task)
    return {"pages": len(pages), "extraction": extraction, "engines": engines}
