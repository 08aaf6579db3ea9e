"""The Python API's calls for replay, sessions and trails."""

from collections.abc import Iterable
from datetime import datetime

from sour.client.caller import Caller, listed
from sour_schema import sessions
from sour_schema.replay import Replay, Replayed
from sour_schema.sessions import Session
from sour_schema.trails import GetTrail, ListTrails, Trail


class Navigation(Caller):
    def replay(
        self,
        urls: str | Iterable[str] = (),
        *,
        query: str | None = None,
        limit: int = 10,
        session: str | None = None,
        trail: int | None = None,
        step: bool = False,
        seconds: int = 0,
    ) -> Replayed:
        """Open pages as a tab group in the connected browser, or `step` through them in one tab.

        With `seconds`, it steps on by itself.
        """
        return self.call(Replay(listed(urls), query, limit, "", session, trail, step, seconds))

    def sessions(self) -> list[Session]:
        """The one changed last comes first."""
        return self.call(sessions.ListSessions())

    def session(self, name: str) -> Session:
        return self.call(sessions.GetSession(name))

    def save_session(
        self,
        name: str,
        urls: str | Iterable[str] = (),
        *,
        query: str | None = None,
        limit: int = 10,
        trail: int | None = None,
        position: int | None = None,
    ) -> Session:
        """Add pages to a session, new or not. `position`, from 0, also moves those that it has."""
        return self.call(
            sessions.SaveSession(name, [], listed(urls), query, limit, trail, position)
        )

    def remove_from_session(self, name: str, urls: str | Iterable[str]) -> Session:
        return self.call(sessions.RemoveFromSession(name, listed(urls)))

    def rename_session(self, name: str, new_name: str) -> Session:
        return self.call(sessions.RenameSession(name, new_name))

    def delete_session(self, name: str) -> None:
        """Its pages stay in the library."""
        self.call(sessions.DeleteSession(name))

    def trails(self, limit: int = 10, *, before: str | datetime | None = None) -> list[Trail]:
        """The one begun last comes first."""
        when = before.isoformat() if isinstance(before, datetime) else before
        return self.call(ListTrails(when, limit))

    def trail(self, trail: int) -> Trail:
        return self.call(GetTrail(trail))
