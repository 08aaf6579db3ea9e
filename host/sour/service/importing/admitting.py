"""Gives entries their canonical URLs and takes their secrets out. It needs no library."""

import contextlib
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from sour.conceptualize.reading import storable_text, storable_title, storable_titles
from sour.conceptualize.references import MAX_REFERENCES
from sour.conceptualize.urls import canonical_url, canonical_urls, parse_url, site_name
from sour.extract.document import without_controls
from sour.formats.entries import NOT_A_PAGE, Entry, Problem, Said, Saved, Skipped, Tabs, Visited
from sour.model.errors import SourError
from sour.model.kept import KeptPage, KeptVersion
from sour.model.names import one_line
from sour.model.objects import Reference
from sour.privacy.secrets import redact_lines
from sour_schema.directory import Publication
from sour_schema.messages import Tab
from sour_schema.requests import in_utc
from sour_schema.rules import SiteRule
from sour_schema.sessions import Session
from sour_schema.statement import Statement


def _parsed(url: str) -> str | None:
    with contextlib.suppress(SourError):
        return str(parse_url(url.strip()).href)
    return None


def _canonical(urls: list[str]) -> list[str | None]:
    """None for each that is not a page's."""
    parsed = [_parsed(url) for url in urls]
    canonical = iter(canonical_urls([*filter(None, parsed)]))
    return [url and next(canonical) for url in parsed]


def _name(name: str) -> str:
    return one_line(without_controls(name))


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, names)))


def _tabs(tabs: list[Tab]) -> list[Tab]:
    """A tab keeps its place in the page, unless that holds a secret."""
    kept = []
    for tab, url in zip(tabs, _canonical([tab.url for tab in tabs]), strict=True):
        if url:
            anchored = f"{url}#{tab.url.partition('#')[2]}"
            is_safe = tab.url == anchored and redact_lines([anchored]) == [anchored]
            kept.append(Tab(anchored if is_safe else url, storable_title(tab.title)))
    return kept


def _references(references: list[Reference]) -> list[Reference]:
    kept = references[:MAX_REFERENCES]
    urls = _canonical([reference.url for reference in kept])
    anchors = redact_lines([reference.anchor or "" for reference in kept])
    return [
        replace(reference, url=url, anchor=reference.anchor and anchor)
        for reference, url, anchor in zip(kept, urls, anchors, strict=True)
        if url
    ]


def _version(version: KeptVersion) -> KeptVersion:
    text, is_cut = storable_text(version.text)
    return replace(
        version,
        at=min(version.at, version.last_at),
        title=storable_title(version.title),
        text=text,
        references=_references(version.references),
        cut_short=version.cut_short or is_cut,
    )


def _page(page: KeptPage) -> KeptPage:
    for moment in [*page.moments(), page.title_at or page.inserted_at]:
        in_utc(moment)
    versions = [_version(version) for version in page.versions]
    title = storable_title(page.title)
    return replace(page, url=canonical_url(page.url), title=title, versions=versions)


def _statement(statement: Statement) -> Statement:
    if isinstance(statement, Session):
        return replace(statement, tabs=_tabs(statement.tabs))
    if isinstance(statement, SiteRule):
        return replace(statement, site=site_name(statement.site))
    if isinstance(statement, Publication):
        statement = statement.without(lambda url: not _parsed(url)) or statement
    fields: dict[str, Any] = msgspec.to_builtins(statement)
    for name, value in fields.items():
        if name.endswith("url") and isinstance(value, str):
            fields[name] = canonical_url(value)
        elif name == "title":
            fields[name] = storable_title(value)
    return msgspec.convert(fields, type(statement))


def _one(entry: Entry) -> Entry:
    place, item = entry
    try:
        if isinstance(item, KeptPage):
            item = _page(item)
        elif isinstance(item, Said):
            item = item._replace(statement=_statement(item.statement))
        elif isinstance(item, Tabs):
            item = item._replace(name=_name(item.name) or "Session", tabs=_tabs(item.tabs))
    except SourError as error:
        item = Problem(error.message)
    except (ValueError, OverflowError) as error:
        item = Problem(f"it is not a valid record ({error})")
    return Entry(place, item)


def admitted(entries: list[Entry]) -> Iterator[Entry]:
    """The URLs and titles of a batch are searched for secrets in one pass."""
    listed = [item for _, item in entries if isinstance(item, Visited | Saved)]
    urls = iter(_canonical([item.url for item in listed]))
    titles = iter(storable_titles([item.title for item in listed]))
    for entry in entries:
        place, item = entry
        if not isinstance(item, Visited | Saved):
            yield _one(entry)
            continue
        url, title = next(urls), next(titles)
        if url:
            # Some exports give a page with no title its URL as one.
            title = "" if title in (url, item.url) else title
            if isinstance(item, Saved):
                folders = item.folders and _names(item.folders)
                item = item._replace(folders=folders, tags=_names(item.tags))
            yield Entry(place, item._replace(url=url, title=title))
        else:
            count = len(item.visits) if isinstance(item, Visited) else 1
            yield Entry(place, Skipped(NOT_A_PAGE, count))
