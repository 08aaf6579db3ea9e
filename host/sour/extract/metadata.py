"""Reads what a page says of itself: JSON-LD, microdata, OpenGraph and plain `<meta>`."""

import contextlib
import html
import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

import msgspec
from resiliparse.parse.html import ElementNode, HTMLTree

from sour.extract.document import without_controls
from sour.extract.linked_data import linked_data
from sour.model.dom import select
from sour.model.names import one_line
from sour.model.text import Metadata
from sour.model.unicode import decode_json
from sour.privacy.secrets import redact

_MOST_SCRIPTS = 5
_MOST_VALUES = 20
_LONGEST_NAME = 100
_LONGEST_DESCRIPTION = 400
_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)")
_SOURCES = {
    "keywords": ("keywords", "article:tag", "news_keywords", "dc.subject"),
    "section": ("articlesection", "article:section"),
    "description": ("description", "og:description"),
    "author": ("author", "citation_author", "dc.creator", "article:author"),
    "published": ("datepublished", "article:published_time", "citation_publication_date",
                  "citation_date", "dc.date", "date"),
    "publisher": ("og:site_name", "publisher", "citation_journal_title"),
}  # fmt: skip
_FURNITURE = {"WebSite", "Organization", "NewsMediaOrganization", "BreadcrumbList", "Person"}
"""Things that a site describes on each of its pages."""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _texts(value: Any) -> list[str]:
    named = (item.get("name") if isinstance(item, dict) else item for item in _listed(value))
    return [html.unescape(item) for item in named if isinstance(item, str)]


def _things(root: ElementNode) -> Iterator[dict[str, Any]]:
    for script in select(root, 'script[type="application/ld+json" i]')[:_MOST_SCRIPTS]:
        try:
            # Pages break lines inside strings, which JSON forbids.
            found = decode_json(one_line(script.text or "").encode(), Any)
        except (msgspec.DecodeError, RecursionError):
            continue
        for top in _listed(found):
            for thing in _listed(top.get("@graph", top) if isinstance(top, dict) else None):
                if isinstance(thing, dict) and _FURNITURE.isdisjoint(_texts(thing.get("@type"))):
                    yield thing


def _clean(values: Iterable[str], longest: int = _LONGEST_NAME) -> list[str]:
    """An author given by an address is no name."""
    lines = dict.fromkeys(one_line(without_controls(value[: 4 * longest])) for value in values)
    kept = [line for line in lines if line and not line.startswith(("http:", "https:"))]
    return [redact(line)[:longest] for line in kept[:_MOST_VALUES]]


def _day(values: list[str]) -> str:
    for match in filter(None, map(_DATE.match, values)):
        with contextlib.suppress(ValueError):
            return date(*map(int, match.groups())).isoformat()
    return ""


def metadata(tree: HTMLTree) -> Metadata:
    root = tree.document and tree.document.query_selector("html")
    if root is None:
        return Metadata()
    said: dict[str, list[str]] = {}
    for thing in _things(root):
        for name, value in thing.items():
            said.setdefault(name.lower(), []).extend(_texts(value))
    for tag in select(root, "meta[content]"):
        name = tag.getattr("property") or tag.getattr("name") or tag.getattr("itemprop") or ""
        said.setdefault(name.lower(), []).append(tag["content"])

    def values(field: str) -> list[str]:
        return [value for name in _SOURCES[field] for value in said.get(name, [])]

    def first(field: str, longest: int = _LONGEST_NAME) -> str:
        return next(iter(_clean(values(field)[:3], longest)), "")

    types = said.get("@type", []) + [tag["itemtype"] for tag in select(root, "[itemtype]")]
    types = [name.rstrip("/").rpartition("/")[2] for name in types]
    types += [f"og:{name.lower()}" for name in said.get("og:type", [])]
    types += ["ScholarlyArticle"] * ("citation_title" in said)
    noted = linked_data(root)
    return Metadata(
        vocabularies=noted.vocabularies,
        people=_clean(noted.people),
        projects=_clean(noted.projects),
        posts=_clean(noted.posts),
        rdf_links=[redact(href) for href in noted.rdf_links],
        types=_clean(name for name in types if name not in _FURNITURE),
        keywords=_clean(word for line in values("keywords") for word in re.split("[,;]", line)),
        section=first("section"),
        description=first("description", _LONGEST_DESCRIPTION),
        author=first("author"),
        published=_day(values("published")),
        publisher=first("publisher"),
    )
