"""Times import, search and related pages beside the peers: python -m bench.speed PAGES.cbl.gz...

Queries come from the files `NAME.*.jsonl` beside each. SOUR starts from HTML; the peers are given
the text that SOUR extracted. Meilisearch runs if it is on PATH, and Xapian if /usr/bin/python3
has it.
"""

import gzip
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from bench.homes import scratch_library
from bench.peers.meilisearch_peer import time_meilisearch
from bench.ranking import read_cases
from bench.timing import latencies, seconds
from sour.client.api import Client
from tests.support import SOUR

_SAMPLE = 200
_PROCESSES = 30


def task_for(path: Path, library: Client) -> dict[str, Any]:
    chance = random.Random(0)
    with gzip.open(path) as file:
        pages = [library.show(json.loads(line)["url"]) for line in file]
    files = sorted(path.parent.glob(f"{path.name.partition('.')[0]}.*.jsonl"))
    queries = [
        case["ask"] for file in files if "related" not in file.name for case in read_cases(file)
    ]
    return {
        "pages": [
            {"url": p.url, "title": p.title, "text": f"{p.text}\n{p.other_text}"} for p in pages
        ],
        "queries": chance.choices(queries, k=_SAMPLE),
        "urls": [page.url for page in chance.choices(pages, k=_SAMPLE)],
    }


def time_sour(path: Path, *, model: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    with scratch_library(model=model) as library:
        taken = seconds(lambda: library.import_files(path))
        task, status = task_for(path, library), library.status()
        environment = os.environ | {"SOUR_HOME": status.home}

        def command(query: str) -> None:
            subprocess.run(
                [SOUR, "search", query], env=environment, capture_output=True, check=True
            )

        return task, {
            "import": status.pages / taken,
            "search": latencies(library.search, task["queries"]),
            "related": latencies(library.related, task["urls"]),
            "command": latencies(command, task["queries"][:_PROCESSES]),
        }


def time_peers(task: dict[str, Any]) -> dict[str, dict[str, Any]]:
    peers = {}
    if program := shutil.which("meilisearch"):
        peers["Meilisearch"] = time_meilisearch(program, task)
    command = ["/usr/bin/python3", "-m", "bench.peers.xapian_peer"]
    xapian = subprocess.run(command, input=json.dumps(task), capture_output=True, text=True)
    if xapian.returncode == 0:
        peers["Xapian"] = json.loads(xapian.stdout)
    else:
        print("Xapian did not run:", xapian.stderr.splitlines()[-1])
    return peers


def main(path: Path) -> None:
    task, plain = time_sour(path, model=False)
    ours = {"SOUR": time_sour(path, model=True)[1], "SOUR, no model": plain}
    peers = time_peers(task)
    print(
        f"\n{path.name}, {len(task['pages']):,} pages. Import in pages/s; the rest p50 / p95 in ms."
    )
    for name, figures in (ours | peers).items():
        cells = [f"import {figures['import']:4.0f}"]
        cells += [f"{k} {v[0]:5.1f} / {v[1]:5.1f}" for k, v in figures.items() if k != "import"]
        print(f"{name:15}", *cells, sep="   ")
    if peers:
        ratio = plain["import"] / max(peer["import"] for peer in peers.values())
        print(f"import, no model: {ratio:.2f}x the best peer's speed")
    for kind in ("search", "related"):
        if best := min((peer[kind][1] for peer in peers.values() if kind in peer), default=None):
            print(f"{kind}, p95: {best / ours['SOUR'][kind][1]:.2f}x the best peer's speed")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        main(Path(argument))
