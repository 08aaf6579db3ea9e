"""The features that fetch, and those that show what was fetched, on a site served on loopback."""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from bench.crawl import served
from bench.features import Feature, listing
from sour.client.api import Client
from tests.structure.books import book

_BOOKS = 8
_PEOPLE = 400
_CHAPTERS = [9] * 10
_FOAF = '<#me> a <http://xmlns.com/foaf/0.1/Person> ; <http://xmlns.com/foaf/0.1/name> "No. {}" .'


def _write_site(folder: Path) -> None:
    for number in range(2 * _BOOKS + 1):
        (folder / str(number)).mkdir(parents=True)
        for name, markup in book(_CHAPTERS, base="", seed=number, hint="rel").pages.items():
            (folder / str(number) / name).write_text(markup)
    for number in range(_PEOPLE):
        (folder / f"{number}.ttl").write_text(_FOAF.format(number))


@contextlib.contextmanager
def fetching_features(library: Client, folder: Path) -> Iterator[dict[str, Feature]]:
    """Each crawl and each ping is of a new address."""
    _write_site(folder)
    with served(folder / "index.html") as site:
        books = (urljoin(site, f"{number}/index.html") for number in itertools.count())
        people = (urljoin(site, f"{number}.ttl") for number in itertools.count())
        library.crawl(first := next(books))
        library.ping(next(people))
        pages = library.structure(first).order[:30]
        yield {
            "crawling 101 pages": Feature(
                [books] * _BOOKS,
                lambda urls: library.crawl(next(urls)),
                lambda urls: ["crawl", next(urls)],
            ),
            "structure": Feature(
                pages,
                library.structure,
                lambda url: ["structure", url],
                lambda url: {"view": "book", "page": url},
            ),
            "a ping": Feature(
                [people] * 20,
                lambda urls: library.ping(next(urls)),
                lambda urls: ["ping", next(urls)],
            ),
            "pings": listing(library.pings, "pings"),
        }
