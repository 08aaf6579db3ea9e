"""Subscribes to other people's directories, and fetches each again once a day."""

import contextlib
import queue
import threading
from functools import partial

from sour.conceptualize.urls import canonical_url
from sour.formats.directories import Directory
from sour.index.background import Background
from sour.model.errors import SourError
from sour.privacy.sites import judge_url
from sour.robot.fetcher import Fetcher
from sour.service.community.foreign_directories import fetch_directory
from sour.service.handlers import Report, chore, task
from sour.service.library import Library
from sour.store import statements, subscriptions, tombstones
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.rules import load_rules
from sour_schema.directory import (
    RefreshDirectories,
    Subscribe,
    SubscribedDirectory,
    Subscription,
    Unsubscribe,
)


def _outcome(subscription: Subscription) -> Directory | SourError:
    try:
        return fetch_directory(subscription)
    except SourError as error:
        return error


def _record(
    db: Connections, url: str, outcome: Directory | SourError, *, anew: bool = False
) -> None:
    """Subscribing `anew` brings back the entries that went with all else of an hour or a day."""
    if not statements.get(db, Subscription, url):
        return
    if isinstance(outcome, SourError):
        subscriptions.note_failure(db, url, outcome.message)
        return
    sites = load_rules(db).sites
    allowed = [
        citation
        for citation in outcome.citations
        if judge_url(citation.url, sites).action in ("look", "allow")
        and all(anew and stone.since for stone in tombstones.against_offer(db, citation.url))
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
    directory = fetch_directory(subscription)

    def write() -> None:
        statements.put(db, subscription)
        _record(db, url, directory, anew=True)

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
