"""A bookmark, as a browser or a read-later service kept it."""

from sour_schema.requests import Moment, in_utc
from sour_schema.statement import Statement


class Bookmark(Statement, tag="bookmark"):
    """A page's place in a tree of folders. Its tags and its note are statements of their own."""

    KEY = ("url", "folders")
    url: str
    folders: list[str] = []
    """From the outermost in."""
    title: str = ""
    added: Moment | None = None

    def __post_init__(self) -> None:
        self.added = self.added and in_utc(self.added)
