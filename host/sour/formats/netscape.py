"""Reads and writes bookmarks as HTML: Netscape's format, and Pocket's and Instapaper's lists."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from html.parser import HTMLParser
from itertools import takewhile
from typing import TextIO

from sour.formats.entries import Entry, Problem, Saved, split_tags
from sour.formats.moments import read_moment
from sour.formats.source import NOT_UTF_8, Source, Unreadable, is_unicode
from sour.model.names import one_line

_SIGNS = re.compile(
    r"<!doctype\s+netscape-bookmark|<a\s[^<>]*\b(?:add_date|time_added)\s*="
    r"|<title>\s*(?:pocket export|instapaper: export)|<dl>\s*<p>\s*<dt>\s*<(?:a|h3)",
    re.IGNORECASE,
)
_STRUCTURE = {"dt", "dl", "dd", "hr", "h1", "h3", "ul", "ol"}
_OTHER_PAGES = ("Other pages",)
"""Pages that are not bookmarks get a folder, so that they do not flood a browser's menu."""


def is_bookmark_html(source: Source) -> bool:
    return source.start.startswith("<") and bool(_SIGNS.search(source.start))


class _Parser(HTMLParser):
    """The format leaves most tags open, so it is read as a stream and not as a tree."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Entry] = []
        self._folders: list[str] = []
        self._heading: list[str] = []
        self._section: list[str] = []
        self._link: dict[str, str] | None = None
        self._line = 0
        self._title: list[str] = []
        self._note: list[str] = []
        self._into: list[str] | None = None

    def _saved(self, link: dict[str, str]) -> Saved | Problem:
        title, note = "".join(self._title), "".join(self._note).strip()
        folders = tuple(filter(None, self._folders))
        if not is_unicode("".join([title, note, *link.values(), *folders])):
            return Problem(NOT_UTF_8)
        try:
            added = read_moment(link.get("add_date") or link.get("time_added"))
        except ValueError as error:
            return Problem(str(error))
        tags = split_tags(link.get("tags") or link.get("tag") or link.get("labels"))
        filed = None if link.get("bookmark") == "no" else folders
        return Saved(link["href"], title, added, filed, tags, note or link.get("description", ""))

    def finish_link(self) -> None:
        if self._link:
            self.found.append(Entry(f"line {self._line}", self._saved(self._link)))
        self._link, self._into = None, None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        in_note = self._link and self._into is self._note
        if in_note and tag in ("br", "p", "li"):
            self._note.append("\n")
        if in_note and tag not in ("dt", "dl", "hr", "h3"):
            return
        if tag == "dd":
            self._into = self._note if self._link else None
        elif tag in _STRUCTURE:
            self.finish_link()
        if tag == "a" and dict(attrs).get("href"):
            self.finish_link()
            self._link = {name: value or "" for name, value in attrs}
            self._line, self._title, self._note = self.getpos()[0], [], []
            self._into = self._title
        elif tag == "h3":
            self._into = self._heading = []
        elif tag == "h1":
            self._into = self._section = []
        elif tag in ("dl", "ul", "ol"):
            # In a list that is not Netscape's, the heading above it names the folder.
            name = self._heading if tag == "dl" else self._heading or self._section
            self._folders.append(one_line("".join(name)))
            self._heading = []

    def handle_endtag(self, tag: str) -> None:
        if self._link and self._into is self._note and tag != "dl":
            return
        if tag in ("dl", "ul", "ol"):
            self.finish_link()
            self._folders, self._heading = self._folders[:-1], []
        elif tag in ("a", "h1", "h3"):
            self._into = None

    def parse_marked_section(self, i: int, report: object = True) -> int:
        """To a browser a stray `<![` begins a comment. Some Pythons raise at it."""
        return self.parse_bogus_comment(i)

    def handle_data(self, data: str) -> None:
        if self._into is not None:
            self._into.append(data)


def _text(source: Source) -> TextIO:
    from bs4.dammit import EncodingDetector  # Slow to import, and seldom needed.

    try:
        return source.text(next(iter(EncodingDetector(source.head, is_html=True).encodings)))
    except LookupError as error:
        raise Unreadable("its charset names no known encoding; correct it, or delete it") from error


def read_bookmark_html(source: Source) -> Iterator[Entry]:
    parser, text = _Parser(), _text(source)
    while chunk := text.read(1 << 16):
        parser.feed(chunk)
        yield from parser.found
        parser.found = []
    parser.close()
    parser.finish_link()
    yield from parser.found


def _escaped(text: str) -> str:
    return escape(text).replace("\r", "&#13;")


def _link(saved: Saved) -> str:
    added = f' ADD_DATE="{int(saved.added.timestamp())}"' if saved.added else ""
    tags = f' TAGS="{_escaped(",".join(saved.tags))}"' if saved.tags else ""
    note = f"<DD>{_escaped(saved.note)}\n" if saved.note else ""
    marks = added + tags + (' BOOKMARK="no"' if saved.folders is None else "")
    return f'<DT><A HREF="{_escaped(saved.url)}"{marks}>{_escaped(saved.title)}</A>\n{note}'


def bookmark_html(bookmarks: Iterable[Saved]) -> Iterator[str]:
    """They must come sorted by their folders."""
    yield (
        "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n"
        '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">\n'
        "<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n<DL><p>\n"
    )
    inside: tuple[str, ...] = ()
    for saved in bookmarks:
        folders = _OTHER_PAGES if saved.folders is None else saved.folders
        pairs = zip(inside, folders, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        yield "</DL><p>\n" * (len(inside) - shared)
        yield from (f"<DT><H3>{_escaped(name)}</H3>\n<DL><p>\n" for name in folders[shared:])
        yield _link(saved)
        inside = folders
    yield "</DL><p>\n" * (len(inside) + 1)
