"""Writes batches of entries to the library, each kind in its own way."""

import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sour.formats.entries import Problem, Said, Saved, Skipped, Tabs, Visited
from sour.model.kept import KeptPage, Tombstone
from sour.service.importing.documents import Documents, Read
from sour.service.importing.gate import Gate
from sour.service.importing.listings import Listings
from sour.service.importing.policy import Policy, needs_trust
from sour.service.importing.tally import Tally
from sour.store import origins, statements
from sour.store.connections import Connections
from sour.store.forgetting import forget_as_told
from sour.store.merging import merge_pages
from sour.store.traces import merge_traces
from sour_schema.rules import SiteRule

_SYNC = "sync"


class Keeper:
    def __init__(self, db: Connections, policy: Policy, tally: Tally) -> None:
        self._db = db
        self._policy = policy
        self._tally = tally
        self._run = _SYNC if policy.own_machine else uuid.uuid4().hex
        self.gate = Gate(db, policy)
        self._listings = Listings(db, self.gate, tally, self._run)
        self._documents = Documents(db, self.gate, tally, self._listings)

    def _keep_pages(self, batch: list[KeptPage]) -> None:
        pages = []
        for left in (self.gate.page(page, listed=False) for page in batch):
            if isinstance(left, str):
                self._tally.skip(left)
            else:
                pages.append(left)
        for merged in merge_pages(self._db, pages, awaited_by=self._run):
            self._tally.keep(merged.changed)
        merge_traces(self._db, pages)

    def _keep_said(self, place: str, said: Said) -> None:
        statement = self.gate.statement(said.statement, said.at or datetime.now(UTC), listed=False)
        if isinstance(statement, str):
            return self._tally.skip(statement)
        revives = (
            self._policy.restoring
            and not said.retracted
            and statements.was_taken_back(self._db, statement)
        )
        at = None if revives else said.at
        if at and not statements.outranks(self._db, statement, at, removed=said.retracted):
            return self._tally.keep(0)
        if risk := needs_trust(self._db, statement, retracted=said.retracted):
            if revives:
                self._tally.notice(f"{place} {risk}, and was left out, as you took that back.")
                return self._tally.skip("it would loosen your privacy")
            if not self._policy.trusted:
                self._tally.notice(f"{place} {risk}, and was left out. To take it, add --trust.")
                return self._tally.skip("it would loosen your privacy")
            self._tally.notice(f"{place} {risk}.")
        if at:
            self._tally.keep(statements.merge(self._db, statement, at, removed=said.retracted))
        else:
            self._tally.keep(statements.put(self._db, statement, removed=said.retracted))
        if isinstance(statement, SiteRule):
            self.gate.refresh()
        return None

    def _forget(self, stones: list[Tombstone]) -> None:
        forget_as_told(self._db, stones)
        self.gate.refresh()

    def _keep_one(self, place: str, item: object) -> None:
        match item:
            case Said():
                self._keep_said(place, item)
            case Skipped(reason, count):
                self._tally.skip(reason, count)
            case Problem(cause):
                self._tally.fail(place, cause)
            case Tombstone():
                self._tally.fail(place, "an imported file may not forget pages; use `sour forget`")

    def keep(self, batch: Iterable[tuple[str, Any]]) -> None:
        """In one transaction."""
        together: dict[type, Callable[[list[Any]], None]] = {
            Visited: self._listings.keep_visits,
            Saved: self._listings.keep_saved,
            Tabs: self._listings.keep_tabs,
            KeptPage: self._keep_pages,
            Read: self._documents.keep,
        }
        if self._policy.own_machine:
            together[Tombstone] = self._forget
        with self._db.transaction():
            self.gate.refresh()
            for kind, run in groupby(batch, key=lambda entry: type(entry[1])):
                if kind in together:
                    together[kind]([item for _, item in run])
                else:
                    for place, item in run:
                        self._keep_one(place, item)

    def join_trails(self) -> None:
        """Another machine's next file may still bring the visit that one came from."""
        origins.link(self._db, self._run, give_up=not self._policy.own_machine)
