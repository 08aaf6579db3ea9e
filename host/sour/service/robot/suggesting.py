"""Suggests sources for a collection from what its pages link to in their own text."""

from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sour.model.folders import common_folder
from sour.model.navigation import NOFOLLOW
from sour.model.wording import counted
from sour.service.handlers import question
from sour.service.library import Library
from sour.service.robot.screening import Screen
from sour.store import collections, pages, statements
from sour_schema.collections import CollectionSource, Suggestion, SuggestSources

_PAGES_A_SOURCE = 1_000
_SHARED_HOSTS = {"github.com": 2, "gitlab.com": 2, "codeberg.org": 2, "medium.com": 1}
"""How many parts of the path name one project or one writer."""


@dataclass
class _Candidate:
    urls: set[str] = field(default_factory=set)
    sources: set[str] = field(default_factory=set)
    pages: set[int] = field(default_factory=set)
    example: str = ""


def _site(url: str) -> str:
    parts = urlsplit(url)
    names = parts.path.split("/")[1 : 1 + _SHARED_HOSTS.get(parts.netloc, 0)]
    return "/".join([f"{parts.scheme}://{parts.netloc}", *filter(None, names), ""])


def _reason(candidate: _Candidate, sources: int) -> str:
    among = f" of {counted(len(candidate.sources), 'source')}" * (sources > 1)
    verb = "link" if len(candidate.pages) > 1 else "links"
    return f"{counted(len(candidate.pages), 'page')}{among} {verb} to it. {candidate.example}"


@question
def suggest_sources(library: Library, request: SuggestSources) -> list[Suggestion]:
    """What more sources agree on comes first, then what more pages do."""
    db = library.db
    name = collections.collection(db, request.name).name
    sources, screen = collections.sources(db, name), Screen(db)
    spans, held = [*map(collections.span, sources)], collections.page_ids(db, name)
    own = {page.url for page in pages.pages_by_id(db, held).values()}
    found: dict[str, _Candidate] = defaultdict(_Candidate)
    for source in sources:
        ids = sorted(collections.pages_of_source(db, source))[-_PAGES_A_SOURCE:]
        for page in pages.pages_by_id(db, ids).values():
            for link in pages.references_of(db, page):
                url, has_words = link.url, any(map(str.isalnum, link.anchor or ""))
                if not has_words or link.hints & NOFOLLOW or not url.startswith("http"):
                    continue
                if url not in own and not any(first <= url <= last for first, last in spans):
                    candidate = found[_site(url)]
                    candidate.urls.add(url)
                    candidate.sources.add(source.url)
                    candidate.pages.add(page.id)
                    candidate.example = f"“{page.title or page.url}” calls it “{link.anchor}”."
    suggestions = []
    for site in sorted(found, key=lambda s: (-len(found[s].sources), -len(found[s].pages), s)):
        urls = [url for url in found[site].urls if not screen.refusal(url)]
        url = max(site, common_folder(urls), key=len)
        if urls and not statements.was_made(db, CollectionSource(name, url)):
            suggestions.append(Suggestion(url, _reason(found[site], len(sources))))
        if len(suggestions) == request.limit:
            break
    return suggestions
