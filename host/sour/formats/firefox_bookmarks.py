"""Reads the bookmarks in Firefox's database."""

import sqlite3
from collections.abc import Iterator

from sour.formats.bookmark_json import folder_name
from sour.formats.entries import Entry, Saved
from sour.formats.moments import read_moment


def read_firefox_bookmarks(db: sqlite3.Connection) -> Iterator[Entry]:
    """A tag is a folder under a root of its own."""
    rows = db.execute(
        "select id, parent, guid, coalesce(title, '') from moz_bookmarks where type = 2"
    )
    paths: dict[int, tuple[str, ...]] = {}
    folders = {folder: rest for folder, *rest in rows}
    tag_names = {}
    for folder, (parent, _, title) in folders.items():
        names: list[str] = []
        at = folder
        while at in folders and len(names) <= len(folders):
            at, guid, name = folders[at]
            names.append(folder_name(guid or "", name))
        paths[folder] = tuple(filter(None, reversed(names)))
        if parent in folders and folders[parent][1] == "tags________":
            tag_names[folder] = title
    marks = """select parent, url, coalesce(mark.title, place.title, ''), dateAdded
        from moz_bookmarks as mark join moz_places as place on place.id = fk
        where url not null order by parent, position"""
    tags: dict[str, tuple[str, ...]] = {}
    for parent, url, *_ in db.execute(marks):
        if parent in tag_names:
            tags[url] = (*tags.get(url, ()), tag_names[parent])
    for parent, url, title, added in db.execute(marks):
        if parent not in tag_names:
            saved = Saved(url, title, read_moment(added), paths.get(parent, ()), tags.get(url, ()))
            yield Entry("bookmarks", saved)
