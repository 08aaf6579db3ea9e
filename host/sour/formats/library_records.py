"""A library as records, in an order in which an import restores all of it."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from sour.formats.entries import Said
from sour.model.kept import KeptPage
from sour.store import statements
from sour.store.connections import Connections
from sour.store.kept import kept_pages, page_ids
from sour.store.traces import with_traces
from sour_schema.actions import ActionRule
from sour_schema.rules import SiteRule

_BEFORE_PAGES, _WITH_PAGES, _AFTER_PAGES, _LAST = range(4)


def _turn(said: Said) -> int:
    """A site that was blocked later keeps its pages, and no action fires on what is restored."""
    if isinstance(said.statement, SiteRule):
        loosens = said.retracted or said.statement.action == "allow"
        return _BEFORE_PAGES if loosens else _AFTER_PAGES
    return _LAST if isinstance(said.statement, ActionRule) else _WITH_PAGES


def all_said(db: Connections) -> list[Said]:
    """In an order that rests on nothing local."""
    found = [
        Said(stated.statement, datetime.fromisoformat(stated.at), stated.removed)
        for stated in statements.after(db, 0)
    ]
    return sorted(found, key=lambda said: (_turn(said), statements.key_of(said.statement)))


def library_records(db: Connections, ids: Iterable[int] | None = None) -> Iterator[KeptPage | Said]:
    """The whole library, or some pages with what is said of each."""
    said = all_said(db)
    if ids is None:
        yield from (s for s in said if _turn(s) == _BEFORE_PAGES)
        yield from with_traces(db, kept_pages(db, page_ids(db)))
        yield from (s for s in said if _turn(s) != _BEFORE_PAGES)
        return
    urls = set()
    for page in kept_pages(db, ids):  # Without their traces, which name other pages.
        urls.add(page.url)
        yield page
    for one in said:
        if not one.retracted and getattr(one.statement, "url", None) in urls:
            yield from [one] if one.statement.without(lambda url: url not in urls) else []
