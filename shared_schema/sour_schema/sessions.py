"""Sessions: ordered, named lists of URLs that replay as tabs."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from sour_schema.messages import Tab
from sour_schema.statement import Name, Statement


class Session(Statement, tag="session"):
    KEY = ("name",)
    name: Name
    tabs: list[Tab] = []

    def without(self, is_forgotten: Callable[[str], bool]) -> Self:
        return replace(self, tabs=[tab for tab in self.tabs if not is_forgotten(tab.url)])
