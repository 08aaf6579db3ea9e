"""Scores the next links that SOUR finds in manuals against the manuals' own `rel=next`.

    python -m bench.structure FOLDER...

Each folder is read twice: as it is, and with every hint of direction taken out of its markup.
Where a page names two next pages, either is right.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, urldefrag, urljoin

from resiliparse.parse.html import HTMLTree

from sour.conceptualize.reading import Content, read_content
from sour.model.dom import select
from sour.model.objects import Reference
from sour.structure.book import Folder

BASE = "http://manual.test/"
_HINTS = re.compile(
    r"""(\bhref=(?:"[^"]*"|'[^']*'))|\s(?:rel|accesskey)=(?:"[^"]*"|'[^']*'|\w+)"""
    r"|\b(?:next|previous|prev|up)\b",
    re.IGNORECASE,
)


def without_hints(markup: str) -> str:
    """The words go from titles, classes and prose too. Addresses stay as they are."""
    return _HINTS.sub(lambda found: found[1] or "", markup)


def manual(folder: Path) -> dict[str, str]:
    return {
        BASE + quote(path.relative_to(folder).as_posix()): path.read_text(errors="replace")
        for path in sorted(folder.rglob("*.html"))
    }


def own_steps(pages: dict[str, str]) -> set[tuple[str, str]]:
    steps = set()
    for url, markup in pages.items():
        for link in select(HTMLTree.parse(markup).document, '[rel="next"][href]'):
            target = urldefrag(urljoin(url, link["href"])).url
            if target in pages and target != url:
                steps.add((url, target))
    return steps


def references(pages: dict[str, str], change: Callable[[str], str]) -> dict[str, list[Reference]]:
    return {
        url: read_content(Content(url, change(markup), allowed=True)).references
        for url, markup in pages.items()
    }


def score(read: dict[str, list[Reference]], truth: set[tuple[str, str]]) -> str:
    start = time.process_time()
    root = BASE + "index.html"
    book = Folder(read, BASE).book(root if root in read else min(truth)[0])
    seconds = time.process_time() - start
    found = {(edge.source, edge.target) for edge in book.edges if edge.type == "next"}
    right, wanted = len(found & truth), len({source for source, _ in truth})
    return (
        f"precision {right / max(len(found), 1):.3f}  recall {right / max(wanted, 1):.3f}  "
        f"({right} of {wanted}; {len(book.ambiguous)} ambiguous; {seconds:.2f} s)"
    )


def main() -> None:
    for folder in map(Path, sys.argv[1:]):
        pages = manual(folder)
        truth = own_steps(pages)
        print(f"{folder}: {len(pages)} pages")
        print("  with hints   ", score(references(pages, str), truth))
        print("  without hints", score(references(pages, without_hints), truth))


if __name__ == "__main__":
    main()
