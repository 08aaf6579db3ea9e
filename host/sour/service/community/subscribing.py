"""Subscribes to other people's directories, and fetches each again once a day."""

import contextlib
import queue
import threading
from functools import partial

from ada_url import join_url

from sour.conceptualize.reading import storable_title, storable_titles
from sour.conceptualize.urls import canonical_url, host_of
from sour.formats.directories import MOST_BYTES, Directory, read_directory
from sour.index.background import Background
from sour.model.errors import SourError
from sour.model.objects import CLASSES
from sour.model.published import DIRECTORY_FILE
from sour.privacy.sites import judge_url
from sour.robot.fetcher import Fetcher
from sour.robot.publicity import looks_public
from sour.service.handlers import Report, chore, task
from sour.service.library import Library
from sour.store import statements, subscriptions, tombstones
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.rules import load_rules
from sour.store.tombstones import Bars
from sour.thesaurus.keys import term_key
from sour_schema.directory import (
    Citation,
    FuzzyAttribute,
    RefreshDirectories,
    Subscribe,
    SubscribedDirectory,
    Subscription,
    Unsubscribe,
)

_MOST_LINKS = 100
_LONGEST_TITLE = 80


def _public(urls: list[str]) -> list[str]:
    found = []
    for url in urls:
        with contextlib.suppress(SourError):
            found.append(canonical_url(url))
    return [*filter(looks_public, found)]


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


def _fetch(subscription: Subscription) -> Directory:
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


def _outcome(subscription: Subscription) -> Directory | SourError:
    try:
        return _fetch(subscription)
    except SourError as error:
        return error


def _record(db: Connections, url: str, outcome: Directory | SourError) -> None:
    if not statements.get(db, Subscription, url):
        return
    if isinstance(outcome, SourError):
        subscriptions.note_failure(db, url, outcome.message)
        return
    sites, forgotten = load_rules(db).sites, Bars(tombstones.every(db, only_shared=False))
    allowed = [
        citation
        for citation in outcome.citations
        if judge_url(citation.url, sites).action in ("look", "allow")
        and not forgotten.silences("", citation.url)
    ]
    subscriptions.replace_listings(db, url, outcome.title, allowed)
    subscriptions.drop_orphans(db)


@chore
class Subscriber(Background):
    """Each fetch has a thread of its own, so that a slow server cannot delay the daemon's end."""

    longest_sleep = 3600

    def __init__(self, library: Library) -> None:
        super().__init__("database")
        self._library = library
        self._fetching: set[str] = set()
        self._fetched: queue.SimpleQueue[tuple[str, Directory | SourError]] = queue.SimpleQueue()
        self._swept = (-1, -1)

    def _get(self, subscription: Subscription) -> None:
        self._fetched.put((subscription.url, _outcome(subscription)))
        self.wake()

    def step(self) -> bool:
        library, db = self._library, self._library.db
        if not self._fetched.empty():
            url, outcome = self._fetched.get()
            self._fetching.discard(url)
            library.edit(lambda: _record(db, url, outcome))
        if (state := (statements.last_number(db), erasures(db))) != self._swept:
            if subscriptions.orphans(db):
                library.edit(lambda: subscriptions.drop_orphans(db))
            self._swept = state
        for one in statements.every(db, Subscription):
            if one.url not in self._fetching and subscriptions.is_due(db, one.url):
                self._fetching.add(one.url)
                threading.Thread(target=self._get, args=[one], daemon=True).start()
        return not self._fetched.empty()


@task
def subscribe(library: Library, request: Subscribe, report: Report) -> SubscribedDirectory:
    db, url = library.db, canonical_url(request.url)
    with contextlib.closing(Fetcher()) as fetcher:
        subscription = Subscription(url, fetcher.zone_of(url))
    directory = _fetch(subscription)

    def write() -> None:
        statements.put(db, subscription)
        _record(db, url, directory)

    library.edit(write)
    library.catch_up(report)
    return subscriptions.state_of(db, url)


@task
def unsubscribe(library: Library, request: Unsubscribe, report: Report) -> None:
    db, url = library.db, canonical_url(request.url)

    def write() -> None:
        if not statements.remove(db, Subscription(url)):
            message = (
                f"You do not subscribe to {url[:80]}. `sour directory` lists those that you do."
            )
            raise SourError("not_found", message)
        subscriptions.drop_orphans(db)

    library.edit(write)
    library.wait_until_erased()
    library.catch_up(report)


@task
def refresh(
    library: Library, request: RefreshDirectories, report: Report
) -> list[SubscribedDirectory]:
    db, standing = library.db, statements.every(library.db, Subscription)
    for one in standing:
        library.edit(partial(_record, db, one.url, _outcome(one)))
    library.catch_up(report)
    return [subscriptions.state_of(db, one.url) for one in standing]
