"""Scores the next links that SOUR finds in manuals against the manuals' own `rel=next`.

    python -m bench.structure FIRST_PAGE...

Each manual is served on loopback and crawled twice: as it is, and with every hint of direction
taken out of its markup. Where a page names two next pages, either is right. With no manual, it
scores generated books.
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import quote, urldefrag, urljoin

from resiliparse.parse.html import HTMLTree

import sour
from bench.crawl import served
from sour.client.launch import stop_daemon
from sour.model.dom import select
from sour.model.home import Home
from tests.structure.books import book, edges, found_in

_HINTS = re.compile(
    r"""(\bhref=(?:"[^"]*"|'[^']*'))|\s(?:rel|accesskey)=(?:"[^"]*"|'[^']*'|\w+)"""
    r"|\b(?:next|previous|prev|up)\b",
    re.IGNORECASE,
)
_BARS = [
    ("prev", "up", "next"),
    ("next", "prev", "up"),
    ("prev", "up", "home", "next"),
    ("prev", "next"),
]
_KINDS = {
    "with hints": {"hint": "rel"},
    "with hints, stepping over parts": {"hint": "rel", "siblings": True},
    "without hints": {},
    "without hints, stepping over parts": {"siblings": True},
    "the graph alone": {"shuffled": True, "crossing": 0, "bar": _BARS[0]},
}


def without_hints(markup: str) -> str:
    """The words go from titles, classes and prose too. Addresses stay as they are."""
    return _HINTS.sub(lambda found: found[1] or "", markup)


def own_steps(pages: dict[str, str]) -> set[tuple[str, str]]:
    steps = set()
    for url, markup in pages.items():
        for link in select(HTMLTree.parse(markup).document, '[rel="next"][href]'):
            target = urldefrag(urljoin(url, link["href"])).url
            if target in pages and target != url:
                steps.add((url, target))
    return steps


def scores(right: int, found: int, wanted: int) -> str:
    return (
        f"precision {right / max(found, 1):.3f}  recall {right / wanted:.3f}  ({right} of {wanted})"
    )


def score_manual(first: Path, *, hints: bool) -> str:
    files = {
        path.relative_to(first.parent): path.read_text(errors="replace")
        for path in first.parent.rglob("*.html")
    }
    with tempfile.TemporaryDirectory() as scratch:
        site, home = Path(scratch, "site"), Home(Path(scratch, "home"))
        for name, markup in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(markup if hints else without_hints(markup))
        try:
            with served(site / first.name) as url, sour.connect(home.root) as library:
                library.crawl(url)
                start, found = time.perf_counter(), library.structure(url)
                seconds = time.perf_counter() - start
        finally:
            stop_daemon(home)
    truth = own_steps({urljoin(url, quote(name.as_posix())): text for name, text in files.items()})
    steps, wanted = edges(found, "next"), len({source for source, _ in truth})
    return f"{scores(len(steps & truth), len(steps), wanted)}  {seconds:.2f} s"


def score_generated(kind: dict[str, object]) -> str:
    rng, counts = random.Random(8), Counter[str]()
    for seed in range(100):
        parts = [[rng.randint(0, 3) for _ in range(rng.randint(1, 3))] for _ in range(7)]
        shape = [rng.choice([rng.randint(1, 5), part]) for part in parts[: rng.randint(2, 7)]]
        style = {
            "bar": rng.choice(_BARS),
            "where": rng.choice(["top", "bottom", "both"]),
            "wrap": rng.choice(["nav", "div"]),
            "crossing": rng.choice([0, 2]),
        }
        made = book(shape, seed=seed, **style | kind)
        steps = edges(found_in(made.pages), "next")
        counts.update(right=len(steps & made.steps), found=len(steps), wanted=len(made.steps))
    return scores(**counts)


def main() -> None:
    for first in map(Path, sys.argv[1:]):
        print(first)
        print("  with hints   ", score_manual(first, hints=True))
        print("  without hints", score_manual(first, hints=False), flush=True)
    for name, kind in _KINDS.items() if len(sys.argv) == 1 else ():
        print(f"100 books {name:36}", score_generated(kind))


if __name__ == "__main__":
    main()
