"""Reads bookmarks from JSON: the trees of Chrome, Firefox and the extension, and Pinboard's."""

from collections.abc import Iterator
from typing import Any

from sour.formats.entries import Entry, Saved, split_tags
from sour.formats.json_files import Object, entries, has_keys, streamed, text_in, whole
from sour.formats.moments import read_moment
from sour.formats.source import Source

FIREFOX_ROOTS = {
    "menu________": "Bookmarks Menu",
    "toolbar_____": "Bookmarks Toolbar",
    "unfiled_____": "Other Bookmarks",
    "mobile______": "Mobile Bookmarks",
}
"""Firefox stores these folders under short names, such as `unfiled`, that it never shows."""
_DESCRIPTION = "bookmarkProperties/description"


def is_tree(source: Source) -> bool:
    return has_keys(source, "{", "roots", "children") or (
        source.start.startswith("{") and "text/x-moz-place" in source.start.replace("\\/", "/")
    )


def folder_name(guid: str, title: str) -> str:
    return FIREFOX_ROOTS.get(guid, title) if not title or guid.startswith(title) else title


def _leaves(tree: Any) -> Iterator[tuple[Any, tuple[str, ...]]]:
    roots = tree.get("roots", [tree])
    roots = [*roots.values()] if isinstance(roots, dict) else roots
    waiting: list[tuple[Any, tuple[str, ...]]] = [(root, ()) for root in reversed(roots or [])]
    while waiting:
        node, folders = waiting.pop()
        if not isinstance(node, dict) or node.get("root") == "tagsFolder":
            continue
        if isinstance(node.get("children"), list):
            name = folder_name(text_in(node, "guid"), text_in(node, "name", "title"))
            inside = (*folders, name) if name else folders
            waiting += [(child, inside) for child in reversed(node["children"])]
        elif node.get("url") or node.get("uri"):
            yield node, folders


def _bookmark(leaf: tuple[Object, tuple[str, ...]]) -> Saved:
    node, folders = leaf
    notes = [a.get("value") for a in node.get("annos") or [] if a.get("name") == _DESCRIPTION]
    return Saved(
        text_in(node, "url", "uri"),
        text_in(node, "name", "title"),
        read_moment(text_in(node, "date_added", "dateAdded")),
        folders,
        split_tags(node.get("tags")),
        str(notes[0]) if notes else text_in(node.get("meta_info") or {}, "Description"),
    )


def read_tree(source: Source) -> Iterator[Entry]:
    source.done = 0.5
    return entries(_leaves(whole(source)), _bookmark)


def is_pinboard(source: Source) -> bool:
    return has_keys(source, "[", "href")


def _pin(pin: Object) -> Saved:
    return Saved(
        str(pin["href"]),
        text_in(pin, "description"),
        read_moment(pin.get("time")),
        ("Unread",) if pin.get("toread") in ("yes", True) else (),
        split_tags(pin.get("tags"), " "),
        text_in(pin, "extended"),
    )


def read_pinboard(source: Source) -> Iterator[Entry]:
    return entries(streamed(source, "item"), _pin)
