"""Holds each address against the privacy rules, against what was forgotten, and against actions."""

from datetime import UTC, datetime

from sour.model.kept import Tombstone, hex_key
from sour.privacy.sites import judge_url
from sour.robot.addresses import ACTION, NO_TEXT, is_action, is_asset
from sour.service.capturing import FORGOTTEN
from sour.store import tombstones
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour.store.rules import load_rules


class Screen:
    def __init__(self, db: Connections, *, named: str | None = None, revives: bool = False) -> None:
        """What covers the URL that the person `named` was forgotten before they asked for it."""
        self._db, self._named, self._revives = db, named, revives
        self._asked_at = stamp(datetime.now(UTC))
        self._over_named = {*map(hex_key, tombstones.keys_over(named) if named else ())}
        self.refresh()

    def refresh(self) -> None:
        """Call it in each transaction, since the person goes on using the library."""
        self.sites = load_rules(self._db).sites

    def _is_lifted(self, stone: Tombstone) -> bool:
        is_meant = self._revives or stone.subject in self._over_named
        return is_meant and stone.until <= self._asked_at

    def is_forgotten(self, url: str) -> bool:
        return not all(map(self._is_lifted, tombstones.against_offer(self._db, url)))

    def refusal(self, url: str) -> str | None:
        """Why it may not be fetched, if it may not."""
        verdict = judge_url(url, self.sites)
        if verdict.action in ("block", "address_only"):
            return verdict.reason
        if self.is_forgotten(url):
            return FORGOTTEN
        if url == self._named:
            return None
        return ACTION if is_action(url) else NO_TEXT if is_asset(url) else None
