"""Holds entries against the site rules, and against what was forgotten."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from sour.model.kept import KeptPage, Traces
from sour.privacy.sites import Verdict, judge_url
from sour.service.capturing import FORGOTTEN
from sour.service.importing.policy import Policy
from sour.store import tombstones
from sour.store.connections import Connections
from sour.store.forgetting import page_name
from sour.store.packing import stamp
from sour.store.rules import load_rules
from sour.store.tombstones import Bars
from sour_schema.bookmarks import Bookmark
from sour_schema.sessions import Session
from sour_schema.statement import Statement


class Gate:
    """A history or a list of bookmarks repeats what was forgotten, so that stays out.

    A file of pages that the person names brings them back, unless other machines know better.
    What was forgotten on this machine alone stays away from it, and stays on the others.
    """

    def __init__(self, db: Connections, policy: Policy) -> None:
        self._db = db
        self._policy = policy
        self._stones = -1
        self.met_forgotten = False
        self.refresh()

    def refresh(self) -> None:
        """Call it in each transaction, since the person goes on using the library."""
        self.sites = load_rules(self._db).sites
        if (count := tombstones.count(self._db)) != self._stones:
            self._stones, policy = count, self._policy
            self._for_lists = Bars(self._db, tombstones.ASKED)
            self._for_pages = Bars(self._db, tombstones.SHARED if policy.syncing else "false")
            self._kept_away = Bars(self._db, tombstones.NAMED if policy.own_machine else "false")

    def _bars(self, listed: bool) -> Bars:
        return self._for_lists if listed else self._for_pages

    def _verdict(self, url: str) -> Verdict:
        return judge_url(url, self.sites)

    def _traces(self, traces: Traces) -> Traces | None:
        """They decide what may be published, and where a tracked address is fetched from."""
        if not self._policy.trusted:
            return None
        if came := traces.provenance:
            source, found_on = (
                "" if url and self.silences(came.first_at, url, listed=False) else url
                for url in (came.source_url, came.found_on)
            )
            return replace(traces, provenance=replace(came, source_url=source, found_on=found_on))
        return traces

    def page(self, page: KeptPage, *, listed: bool) -> KeptPage | str:
        """What may be kept of it, or why nothing may."""
        left = self._bars(listed).left_of(page)
        self.met_forgotten |= left is not page and left != page
        left = left and self._kept_away.left_of(left)
        verdict = self._verdict(page.url)
        if verdict.action == "block":
            return verdict.reason
        if left and left.traces:
            left = replace(left, traces=self._traces(left.traces))
        if left and verdict.action == "address_only":
            return replace(left, versions=[], title="", title_at=None, modifications=0)
        return left or FORGOTTEN

    def silences(self, at: datetime, url: str, *, listed: bool) -> bool:
        said = stamp(at), page_name(url)
        silenced = self._bars(listed).silences(*said)
        self.met_forgotten |= silenced
        return silenced or self._kept_away.silences(*said)

    def _has_no_title(self, url: str) -> bool:
        return self._verdict(url).action == "address_only"

    def statement(self, said: Statement, at: datetime, *, listed: bool) -> Statement | str:
        """What may be kept of it, or why nothing may."""
        left = said.without(partial(self.silences, at, listed=listed))
        if left is None:
            return FORGOTTEN
        if self._policy.own_machine:  # Or the two would differ, and each insist on its own.
            return left
        left = left.without(lambda url: self._verdict(url).action == "block")
        if isinstance(left, Bookmark) and self._has_no_title(left.url):
            return replace(left, title="")
        if isinstance(left, Session):
            tabs = [replace(t, title="") if self._has_no_title(t.url) else t for t in left.tabs]
            return replace(left, tabs=tabs)
        return left or "it is about a private or blocked site"
