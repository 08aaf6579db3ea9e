"""Holds each address against the privacy rules, against what was forgotten, and against actions."""

from sour.privacy.sites import judge_url
from sour.robot.addresses import ACTION, NO_TEXT, is_action, is_asset
from sour.service.capturing import FORGOTTEN
from sour.store import provenance, tombstones
from sour.store.connections import Connections
from sour.store.rules import load_rules
from sour.store.tombstones import Bars


class Screen:
    def __init__(self, db: Connections, *, named: str | None = None, revives: bool = False) -> None:
        """What covers the URL that the person `named` was forgotten before they asked for it."""
        self._db, self._named, self._revives = db, named, revives
        stones = tombstones.every(db, only_shared=False)
        self._lifted = set(stones if revives else Bars(stones).on(named) if named else ())
        self._count = -1
        self.refresh()
        self._site_is_revived = any(
            stone.whole and stone.subject != tombstones.subject_of(named or "")
            for stone in self._lifted
        )

    def refresh(self) -> None:
        """Call it in each transaction, since the person goes on using the library."""
        self.sites = load_rules(self._db).sites
        if (count := tombstones.count(self._db, only_shared=False)) != self._count:
            stones = tombstones.every(self._db, only_shared=False)
            self._bars = Bars(
                stone for stone in stones if stone.whole and stone not in self._lifted
            )
            self._count = count

    def is_forgotten(self, url: str) -> bool:
        return bool(self._bars.on(url))

    def refusal(self, url: str) -> str | None:
        """Why it may not be fetched, if it may not."""
        verdict = judge_url(url, self.sites)
        if verdict.action in ("block", "address_only"):
            return verdict.reason
        if self.is_forgotten(url):
            return FORGOTTEN
        if url == self._named:
            return None
        if not (self._revives or self._site_is_revived) and provenance.is_barred(self._db, url):
            return FORGOTTEN
        return ACTION if is_action(url) else NO_TEXT if is_asset(url) else None
