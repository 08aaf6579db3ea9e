"""The Python API's calls that open pages."""

from collections.abc import Iterable

from sour.client.caller import Caller, listed
from sour_schema.replay import Replay, Replayed


class Navigation(Caller):
    def replay(
        self, urls: str | Iterable[str] = (), *, query: str | None = None, limit: int = 10
    ) -> Replayed:
        """Open URLs, or a query's results, as a tab group in the connected browser."""
        return self.call(Replay(listed(urls), query, limit))
