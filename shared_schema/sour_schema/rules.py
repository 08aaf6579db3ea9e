"""What a person says about whole sites, and about pairs of pages."""

from collections.abc import Callable
from typing import Self

from sour_schema.results import Action
from sour_schema.statement import Statement


class SiteRule(Statement, tag="site_rule"):
    """What is kept of a host name and its subdomains."""

    KEY = ("site",)
    site: str
    action: Action = "block"


class Unrelated(Statement, tag="unrelated"):
    """Neither page is offered as related to the other."""

    KEY = ("url", "other_url")
    url: str
    other_url: str

    def __post_init__(self) -> None:
        self.url, self.other_url = sorted((self.url, self.other_url))

    def without(self, is_forgotten: Callable[[str], bool]) -> Self | None:
        return None if is_forgotten(self.url) or is_forgotten(self.other_url) else self
