"""What the sidebar and the Result Manager ask for."""

from msgspec import Struct

from sour_schema.requests import QueryText, Request


class View(Struct):
    """HTML for an extension page. Everything in it that came from a page is escaped."""

    html: str
    title: str


class SidebarView(Request[View], tag="sidebar_view"):
    url: str
    selection: QueryText = ""


class ManagerView(Request[View], tag="manager_view"):
    params: dict[str, str]
    """The query string of the manager's address."""
