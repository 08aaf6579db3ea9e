"""Keeps the searches that the manager's menu lists."""

from sour.model.names import one_line
from sour.service.handlers import change
from sour.service.library import Library
from sour.store import statements
from sour_schema.searches import SavedSearch, SaveSearch


@change
def save_search(library: Library, request: SaveSearch) -> None:
    search = SavedSearch(one_line(request.name), request.query or "")
    library.edit(lambda: statements.put(library.db, search, removed=request.query is None))
