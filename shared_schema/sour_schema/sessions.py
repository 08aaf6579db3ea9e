"""Sessions: ordered, named lists of URLs that replay as tabs."""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from sour_schema.messages import Tab
from sour_schema.replay import RowId
from sour_schema.requests import Limit, QueryText, Request
from sour_schema.statement import Name, Statement


class Session(Statement, tag="session"):
    KEY = ("name",)
    name: Name
    tabs: list[Tab] = []

    def without(self, is_forgotten: Callable[[str], bool]) -> Self:
        return replace(self, tabs=[tab for tab in self.tabs if not is_forgotten(tab.url)])


class ListSessions(Request[list[Session]], tag="list_sessions"):
    """The one changed last comes first."""


class GetSession(Request[Session], tag="get_session"):
    name: str


class SaveSession(Request[Session], tag="save_session"):
    """Add tabs, URLs, a query's results and a trail's pages to a session, new or not."""

    name: Name
    tabs: list[Tab] = []
    urls: list[str] = []
    query: QueryText | None = None
    limit: Limit = 10
    trail: RowId | None = None
    position: Annotated[int, Meta(ge=0)] | None = None
    """Put them here, counting from 0. Without it, those already in the session keep their place."""


class RemoveFromSession(Request[Session], tag="remove_from_session"):
    name: str
    urls: list[str]


class RenameSession(Request[Session], tag="rename_session"):
    name: str
    new_name: Name


class DeleteSession(Request[None], tag="delete_session"):
    name: str
