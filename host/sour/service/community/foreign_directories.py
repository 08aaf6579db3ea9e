"""Fetches another person's directory, and cleans what it says."""

import contextlib

from ada_url import join_url

from sour.conceptualize.reading import storable_title, storable_titles
from sour.conceptualize.urls import canonical_urls, host_of, parse_url
from sour.formats.directories import MOST_BYTES, Directory, read_directory
from sour.model.errors import SourError
from sour.model.objects import CLASSES
from sour.model.published import DIRECTORY_FILE
from sour.robot.fetcher import Fetcher
from sour.robot.publicity import looks_public
from sour.thesaurus.keys import term_key
from sour_schema.directory import (
    Citation,
    FuzzyAttribute,
    Subscription,
)

_MOST_LINKS = 100
_LONGEST_TITLE = 80


def _public(urls: list[str]) -> list[str]:
    found = []
    for url in urls:
        with contextlib.suppress(SourError):
            found.append(parse_url(url).href)
    return [*filter(looks_public, canonical_urls(found))]


def _cleaned(citation: Citation) -> Citation | None:
    """All of it is a stranger's writing."""
    for url in _public([citation.url]):
        title, *terms = storable_titles([citation.title, *(one.term for one in citation.facets)])
        facets = [
            FuzzyAttribute(one.facet, term, round(one.degree, 2))
            for one, term in zip(citation.facets, terms, strict=True)
            if term_key(term) and len(term) <= 200 and round(one.degree, 2)
        ]
        links = _public(citation.links[:_MOST_LINKS])
        class_ = citation.class_ if citation.class_ in CLASSES else "URL"
        return Citation(url, title, class_, facets, links)
    return None


def fetch_directory(subscription: Subscription) -> Directory:
    """The address may be that of the directory's site."""
    with contextlib.closing(Fetcher()) as fetcher:
        answer = fetcher.get(subscription.url, subscription.zone, most_bytes=MOST_BYTES)
        if answer.status == 200 and answer.body.lstrip().startswith(b"<"):
            beside = join_url(answer.url, DIRECTORY_FILE)
            answer = fetcher.get(beside, answer.zone, most_bytes=MOST_BYTES)
    if answer.status != 200:
        raise SourError("not_found", f"{answer.url[:80]} answers {answer.status}. Check the URL.")
    found = read_directory(answer.body, answer.url)
    title, host = storable_title(found.title)[:_LONGEST_TITLE], host_of(subscription.url)
    found.title = f"{title} ({host})" if title else host
    found.citations = [*{c.url: c for c in map(_cleaned, found.citations) if c}.values()]
    return found
