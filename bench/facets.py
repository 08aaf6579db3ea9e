"""Scores the classifier on model-labelled pages: python -m bench.facets PAGES_DIR [--no-model].

`bench.labelled.gather` makes the folder. A top topic is right if it, or a synonym of it, is among
the names labelled. A field or genre is right if it is the label or its equally right second.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

from bench.homes import scratch_library
from bench.ranking import Case, read_cases
from sour.client.api import Client
from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus
from sour.thesaurus.starter import starter
from sour_schema.concepts import Subject

_LABELS = Path(__file__).with_name("labelled")


def verdicts(library: Client, case: Case, thesaurus: Thesaurus) -> dict[str, bool]:
    top = {
        facet: found[0].term if found else ""
        for facet, found in library.facets(case["url"]).items()
    }
    topics = {thesaurus.resolve(term_key(name)) for name in case["topics"]}
    found = {"topic": thesaurus.resolve(term_key(top["topic"])) in topics}
    for facet in ("field", "genre"):
        found[facet] = top[facet] in (case[facet], case.get(f"also_{facet}"))
        found[f"{facet}, first label only"] = top[facet] == case[facet]
    return found


def report(name: str, rows: list[dict[str, bool]]) -> None:
    shares = (f"{key} {mean(row[key] for row in rows):.3f}" for key in rows[0])
    print(f"{name:14} {len(rows):4}", *shares, sep="   ")


def names(subjects: list[Subject]) -> list[str]:
    return [name for one in subjects for name in (one.name, *names(one.subjects))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--no-model", action="store_true")
    parser.add_argument("--set", choices=("tuning", "test"), default="test")
    arguments, thesaurus = parser.parse_args(), Thesaurus(*starter())
    with scratch_library(model=not arguments.no_model) as library:
        library.import_files(arguments.pages / f"{arguments.set}.cbl.gz")
        by_genre = defaultdict(list)
        for case in read_cases(_LABELS / f"{arguments.set}.jsonl"):
            by_genre[case["genre"]].append(verdicts(library, case, thesaurus))
    report("all", [row for rows in by_genre.values() for row in rows])
    common = {genre: rows for genre, rows in by_genre.items() if len(rows) >= 10}
    for genre, rows in common.items():
        report(genre, rows)
    report("other genres", [row for g, rows in by_genre.items() if g not in common for row in rows])
    with scratch_library(model=not arguments.no_model) as library:
        library.import_files(arguments.pages / "library.cbl.gz")
        (topics,) = library.sql(
            """select count(*) as terms, sum(pages > 1) as shared from (
            select count(*) as pages from facets where facet = 'topic' group by term)"""
        )
        print(
            f"{library.status().pages:,} pages: {len(names(library.subjects()))} groups; {topics}"
        )


if __name__ == "__main__":
    main()
