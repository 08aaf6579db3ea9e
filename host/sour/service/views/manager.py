"""Finds the view that an address names, and puts the list of views beside it."""

from collections.abc import Callable
from typing import NamedTuple

from sour.model.errors import SourError
from sour.service.handlers import question
from sour.service.library import Library
from sour.store import statements, tracking
from sour.views.rendering import manager_address, render
from sour_schema.limits import MAX_QUERY_CHARS
from sour_schema.searches import SavedSearch
from sour_schema.views import ManagerView, View

_READERS_MISTAKES = ("bad_input", "not_found", "too_large")


class Params(dict[str, str]):
    """An address's parameters. One that is not given is empty."""

    narrow = hurried = False

    def __missing__(self, name: str) -> str:
        return ""

    @property
    def query(self) -> str:
        return self["q"][:MAX_QUERY_CHARS].strip()

    def number(self, name: str, default: int = 0, most: int = 2**53) -> int:
        try:
            return min(max(int(self[name]), 0), most)
        except ValueError:
            return default

    def address(self, **changes: str | int | None) -> str:
        return manager_address(**{**self, **changes})

    def length(self, rows: int = 100) -> dict[str, object]:
        """For a template: the `limit` of a list, and the address that shows `more` of it."""
        limit = self.number("limit") or rows
        return {"limit": limit, "more": self.address(limit=limit * 5)}


Drawer = Callable[[Library, Params], View]


class MenuItem(NamedTuple):
    place: int
    label: str
    key: str
    """Pressed after `g`."""


_VIEWS: dict[str, tuple[Drawer, str]] = {}
_MENU: dict[str, MenuItem] = {}


def view(name: str, item: MenuItem | None = None, *, under: str = "") -> Callable[[Drawer], Drawer]:
    """Answers `?view=NAME`. It has an item in the menu, or lights the one that it is `under`."""

    def register(draw: Drawer) -> Drawer:
        _VIEWS[name] = draw, under or name
        if item:
            _MENU[name] = item
        return draw

    return register


def _drawn(library: Library, name: str, params: Params) -> View:
    try:
        if name not in _VIEWS:
            raise SourError("not_found", f"There is no view called “{name}”.")
        return _VIEWS[name][0](library, params)
    except SourError as error:
        if error.code not in _READERS_MISTAKES:
            raise
        return render("problem", "", error=error, query=params.query)


@question
def manager_view(library: Library, request: ManagerView) -> View:
    params = Params(request.params)
    params.narrow, params.hurried = request.narrow, request.hurried
    name = params["view"] or ("page" if "page" in params else "search" if params.query else "home")
    drawn = _drawn(library, name, params)
    drawn.menu = render(
        "menu",
        "",
        items=sorted(_MENU.items(), key=lambda item: item[1]),
        current=_VIEWS[name][1] if name in _VIEWS else "",
        unread={"conversations": tracking.unread_count(library.db)},
        searches=statements.every(library.db, SavedSearch),
        query=params.query if name == "search" else None,
    ).html
    return drawn
