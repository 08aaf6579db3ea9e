"""Saved searches. Only the query is kept, never its results."""

import re
from collections.abc import Callable
from typing import Self

from sour_schema.requests import QueryText, Request
from sour_schema.statement import Name, Statement


class SavedSearch(Statement, tag="saved_search"):
    KEY = ("name",)
    name: Name
    query: QueryText = ""

    def without(self, is_forgotten: Callable[[str], bool]) -> Self | None:
        """A query may name a page, as in `linksto:URL`."""
        urls = re.findall(r'(?:https?|file)://(?:[^\s"()]|\([^\s()]*\))+', self.query)
        return None if any(map(is_forgotten, urls)) else self


class SaveSearch(Request[None], tag="save_search"):
    name: Name
    query: QueryText | None
    """None takes the saved search away."""
