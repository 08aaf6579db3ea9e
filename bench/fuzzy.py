"""Times fuzzy queries on a library that `bench.large --home` made: python -m bench.fuzzy OUT_DIR.

Terms are drawn from all that the library's pages have, so broad and narrow ones both come up.
"""

import random
import sys
from pathlib import Path

import sour
from bench.ranking import read_cases
from bench.timing import latencies
from sour.query.fuzzy import filter_text

_SAMPLE = 200
_SELECT = "select count(*) from pages where about(id, '{}') >= 0.6"


def main(folder: Path) -> None:
    chance = random.Random(1)
    words = [case["ask"] for case in read_cases(folder / "large.search.jsonl")]
    with sour.connect(folder / "home") as library:
        used = [term for term in library.terms(limit=1000) if term.pages or term.narrower]
        terms = chance.choices(used, [1 + term.pages**0.5 for term in used], k=_SAMPLE)
        alone = [f"{filter_text('about', t.name)}>=0.{chance.randint(3, 9)}" for t in terms]
        urls = [hit.url for query in alone for hit in library.search(query, 1)]
        print(f"{library.status().pages:,} pages; p50 / p95 in ms")
        for name, ask, inputs in (
            ("about:", library.search, alone),
            ("about: with words", library.search, [f"{q} {chance.choice(words)}" for q in alone]),
            ("about: with filters", library.search, [f"{q} after:2026 -genre:news" for q in alone]),
            ("the words alone", library.search, words[:_SAMPLE]),
            ("counts of about:", library.counts, alone),
            ("compare", lambda url: library.compare(url, chance.choice(urls)), urls),
            ("facets", library.facets, urls),
            (
                "sql, about() on every page",
                lambda term: library.sql(
                    f"select count(*) from pages where about(id, '{term}') >= 0.6"
                ),
                [term.name.replace("'", "''") for term in terms[:30]],
            ),
        ):
            print(f"{name:28}", "{:6.1f} / {:6.1f}".format(*latencies(ask, inputs)), flush=True)
        library.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
