"""Times SOUR on libraries of each size, and beside its peers: python -m bench DATA WORK.

The libraries are made in WORK the first time. The figures go to WORK/figures.json, where a run of
only some sizes or parts replaces only those, and are printed as tables.
"""

import argparse
import json
import sys
from pathlib import Path

from bench import race, report, sizes
from bench.large import Large
from bench.real import articles, real_pages

_SIZES = (1_000, 20_000, 100_000, 1_000_000)
_PARTS = (*sizes.PARTS, "peers")
_BROWSED = 80


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="*", default=_SIZES)
    parser.add_argument("--parts", nargs="*", choices=_PARTS, default=_PARTS)
    parser.add_argument("--plot", type=Path, help="an SVG file to draw; it needs matplotlib")
    options = parser.parse_args()
    work = options.work.resolve()
    real = real_pages(work / "real", options.data)
    browsed = [*articles(options.data).values()][:_BROWSED]
    path = work / "figures.json"
    figures = json.loads(path.read_bytes()) if path.exists() else {"sizes": {}, "peers": {}}

    def keep(group: dict[str, object], name: str, found: object) -> None:
        group[name] = found
        path.write_text(json.dumps(figures, indent=1))
        print(f"  {name}: measured", file=sys.stderr)

    for count in options.sizes:
        print(f"{count:,} pages", file=sys.stderr)
        large = Large(work / str(count), count)
        large.make(real)
        parts = [part for part in sizes.PARTS if part in options.parts]
        for part, found in sizes.measure(large, real, browsed, parts) if parts else ():
            keep(figures["sizes"].setdefault(str(count), {}), part, found)
    if "peers" in options.parts:
        for name, course in race.courses(options.data, work, real).items():
            keep(figures["peers"], name, race.run(course))
    print(report.tables(figures))
    if options.plot:
        report.plot(figures, options.plot)


if __name__ == "__main__":
    main()
