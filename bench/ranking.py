"""Scores search and related pages through the public API: python -m bench.ranking DATA_DIR.

Each `NAME.cbl.gz` under `DATA_DIR/ranking` gets a library of its own, and each `NAME.TASK.jsonl`
a score: nDCG@10 with linear gain, averaged within each set and then across sets.
`NAME.strangers` is the share of unrelated articles for which anything is offered as related.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean
from typing import Any

from bench.homes import scratch_library
from sour.client.api import Client
from sour_schema.limits import MAX_QUERY_CHARS

Case = dict[str, Any]


def ndcg(found: list[str], relevant: dict[str, int]) -> float:
    def gain(grades: Iterable[int]) -> float:
        return sum(grade / math.log2(rank + 2) for rank, grade in enumerate(grades))

    best = gain(sorted(relevant.values(), reverse=True)[:10])
    return gain(relevant.get(url, 0) for url in found[:10]) / best


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def by_set(cases: list[Case], answer: Callable[[str], list[Any]]) -> dict[str, float]:
    scores = defaultdict(list)
    for case in cases:
        scores[case["set"]].append(
            ndcg([page.url for page in answer(case["ask"])], case["relevant"])
        )
    return {name: mean(values) for name, values in scores.items()}


def report(library: Client, folder: Path, name: str) -> None:
    for path in sorted(folder.glob(f"{name}.*.jsonl")):
        answer = library.related if path.stem.endswith(".related") else library.search
        sets = by_set(read_cases(path), answer)
        detail = "  ".join(f"{key} {value:.3f}" for key, value in sets.items()) * (len(sets) > 1)
        print(f"{path.stem:20} {mean(sets.values()):.3f}  {detail}", flush=True)


def strangers(data: Path) -> list[str]:
    """News articles, which have next to nothing to do with these libraries."""
    path = data / "extraction" / "ground-truth.json"
    cases = json.loads(path.read_bytes()).values() if path.exists() else []
    return [case["articleBody"][:MAX_QUERY_CHARS] for case in cases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-model", action="store_true")
    arguments = parser.parse_args()
    folder, articles = arguments.data / "ranking", strangers(arguments.data)
    for pages in sorted(folder.glob("*.cbl.gz")):
        with scratch_library(model=not arguments.no_model) as library:
            library.import_files(pages)
            name = pages.name.partition(".")[0]
            report(library, folder, name)
            if articles:
                noisy = mean(bool(library.related(text=text)) for text in articles)
                print(f"{name + '.strangers':20} {noisy:.3f}", flush=True)


if __name__ == "__main__":
    main()
