"""The Python API. The command line is a thin layer over it."""

import os
from collections.abc import Iterable
from datetime import datetime
from typing import Self

from sour.client.caller import listed
from sour.client.community import Community
from sour.client.concepts import Concepts
from sour.client.connection import Connection
from sour.client.exchange import Exchange
from sour.client.launch import stop_daemon
from sour.client.navigation import Navigation
from sour.client.robot import Robot
from sour.client.thesaurus import Thesaurus
from sour.model.home import Home
from sour_schema import requests, results


class Hits(list[results.Hit]):
    """Search results, best first."""

    correction: str | None = None
    """The query as it was searched, when a typo was mended."""
    unclassified: int = 0
    """For a query on facets, how many pages are still waiting for theirs."""


class Client(Concepts, Thesaurus, Navigation, Exchange, Robot, Community):
    """A person's library. Every method raises `SourError` on failure."""

    def __init__(self, home: str | os.PathLike[str] | None, *, start: bool) -> None:
        self._connection = Connection(Home(home), start=start)

    def search(self, query: str, limit: int = 10, *, typing: bool = False) -> Hits:
        """Find pages. With `typing`, the last word may be unfinished."""
        found = self.call(requests.Search(query, limit, typing))
        hits = Hits(found.hits)
        hits.correction, hits.unclassified = found.correction, found.unclassified
        return hits

    def related(
        self, url: str | None = None, limit: int = 10, *, text: str | None = None
    ) -> list[results.RelatedPage]:
        """The pages that relate to a stored page, or to a passage of text."""
        return self.call(requests.Related(url, text, limit))

    def not_related(self, url: str, other: str, *, undo: bool = False) -> None:
        """Never again offer either of two pages as related to the other."""
        self.call(requests.NotRelated(url, other, undo))

    def show(self, url: str) -> results.Profile:
        return self.call(requests.Show(url))

    def status(self) -> results.Status:
        return self.call(requests.GetStatus())

    def forget(
        self,
        urls: str | Iterable[str] = (),
        *,
        site: str | None = None,
        query: str | None = None,
        since: str | datetime | None = None,
        count_only: bool = False,
    ) -> results.Forgotten:
        """Forget what meets every condition given, and return when its bytes are gone."""
        moment = since.isoformat() if isinstance(since, datetime) else since
        return self.call(requests.Forget(listed(urls), site, query, moment, count_only))

    def rules(self) -> results.Rules:
        return self.call(requests.GetRules())

    def set_rule(self, site: str, action: results.Action | None) -> results.Rules:
        """Allow or block a site, or keep only its addresses. None takes its rule away."""
        return self.call(requests.SetRule(site, action))

    def set_paused(self, paused: bool) -> results.Rules:
        return self.call(requests.SetPaused(paused))

    def stop(self) -> None:
        """Stop the daemon. The next call starts it again."""
        self.close()
        stop_daemon(self._connection.home)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
