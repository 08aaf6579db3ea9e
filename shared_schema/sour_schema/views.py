"""What the sidebar and the Result Manager ask for."""

from typing import Annotated

from msgspec import Meta, Struct

from sour_schema.requests import Moment, QueryText, Request


class View(Struct):
    """HTML for an extension page. Everything in it that came from a page is escaped."""

    html: str
    title: str
    menu: str = ""
    """The manager's list of views."""


class SidebarView(Request[View], tag="sidebar_view"):
    url: str
    selection: QueryText = ""
    since: Moment | None = None
    """When this visit began."""
    in_turn: bool = False
    """It waits for the changes that were sent before it, such as the page's capture."""


class SidebarSearch(Request[View], tag="sidebar_search"):
    query: QueryText


class ManagerView(Request[View], tag="manager_view"):
    params: dict[str, str]
    """The query string of the manager's address."""
    narrow: bool = False
    """The window has room for only one column of a drawing."""
    hurried: bool = False
    """A key was just pressed, so slow parts may be left empty, and marked `data-later`."""


class KeepIcon(Request[None], tag="keep_icon"):
    """A stored page's icon, from a browser that has no store of icons for extensions to read."""

    url: str
    png: Annotated[bytes, Meta(max_length=8192)]


class GetIcon(Request[bytes | None], tag="get_icon"):
    site: str
