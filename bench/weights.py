"""Checks the ranking weights by leaving one set out: python -m bench.weights DATA_DIR...

For related pages, it fits the weights on all sets but one and scores that one. For questions, it
picks the feedback and neighbour weights on each collection and scores the others.
"""

import contextlib
import itertools
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

from bench.homes import shared_model
from bench.ranking import Case, by_set, ndcg, read_cases
from sour.model.home import Home
from sour.model.settings import Settings, save_settings
from sour.query import scoring as search_scoring
from sour.related import scoring
from sour.related.finder import Relater
from sour.service.library import Library
from sour.store.pages import page_by_url
from sour_schema import requests
from sour_schema.exchange import Import

Example = tuple[Case, list[str], np.ndarray]
"""A case, its candidates' URLs, and their features."""


@contextlib.contextmanager
def filled(pages: Path) -> Iterator[Library]:
    with tempfile.TemporaryDirectory() as folder:
        save_settings(Home(folder), Settings(model=str(shared_model())))
        with contextlib.closing(Library(Home(folder))) as library:
            library.answer(Import([str(pages)]), lambda _: None)
            yield library


def example(library: Library, case: Case) -> Example:
    page = page_by_url(library.db, case["ask"])
    relater = library.ask(lambda *indexes: Relater(library.db, *indexes))
    pool = relater.pool_for(page, 10)
    features = scoring.features(pool.signals, pool.alike)
    return case, [p.url for p in pool.pages], np.stack([features[k] for k in scoring.WEIGHTS], 1)


def fit(sets: list[list[Example]]) -> np.ndarray:
    """Newton's method on the softmax loss over each case's candidates. Each set counts alike."""
    weights = np.zeros(len(scoring.WEIGHTS))
    for _ in range(8):
        slope, curve = 0.004 * weights, 0.004 * np.eye(len(weights))
        for examples in sets:
            for case, urls, features in examples:
                if (truth := np.array([url in case["relevant"] for url in urls])).any():
                    chance = np.exp(features @ weights)
                    centred = features - (chance := chance / chance.sum()) @ features
                    slope -= centred[truth].mean(axis=0) / len(examples)
                    curve += (centred.T * chance) @ centred / len(examples)
        weights -= 0.6 * np.linalg.solve(curve, slope)
    return weights


def score(examples: list[Example], weights: np.ndarray) -> float:
    return mean(
        ndcg([urls[row] for row in np.argsort(-features @ weights)], case["relevant"])
        for case, urls, features in examples
    )


def grid(library: Library, cases: list[Case]) -> dict[tuple[float, float], float]:
    found = {}
    for pair in itertools.product((0, 0.2, 0.4, 0.6), (0, 0.3, 0.6)):
        search_scoring.FEEDBACK_WEIGHT, search_scoring.NEIGHBOUR_WEIGHT = pair
        sets = by_set(cases, lambda query: library.answer(requests.Search(query)).hits)
        found[pair] = mean(sets.values())
    return found


def main(folders: list[Path]) -> None:
    sets, grids = defaultdict(list), {}
    for path in (path for folder in folders for path in sorted(folder.glob("ranking/*.jsonl"))):
        name, task = path.stem.split(".")
        if task in ("search", "related"):
            with filled(path.with_name(f"{name}.cbl.gz")) as library:
                if task == "search":
                    grids[name] = grid(library, read_cases(path))
                for case in read_cases(path) if task == "related" else []:
                    sets[case["set"]].append(example(library, case))
    for name, other in itertools.permutations(grids, 2):
        best = max(grids[other], key=grids[other].get)
        print(f"{name:10} {grids[name][best]:.3f} with {best} chosen on {other}")
    shipped = np.array(list(scoring.WEIGHTS.values()))
    words_alone = np.array([name == "words" for name in scoring.WEIGHTS], float)
    for name, examples in sets.items():
        left_out = score(examples, fit([sets[other] for other in sets if other != name]))
        ours, plain = score(examples, shipped), score(examples, words_alone)
        print(f"{name:10} {left_out:.3f} left out, {ours:.3f} as shipped, {plain:.3f} by TF-IDF")
    print(dict(zip(scoring.WEIGHTS, fit(list(sets.values())).round(1).tolist(), strict=True)))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
