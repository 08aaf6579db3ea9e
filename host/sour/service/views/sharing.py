"""Directories, a directory's preview, and pings."""

from typing import cast, get_args

from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.store import statements
from sour.views.rendering import render
from sour_schema.collections import Collection
from sour_schema.directory import ONLY_READ, ListDirectories, PreviewDirectory
from sour_schema.pings import ListPings, Vocabulary
from sour_schema.views import View

_MOST_PINGS = 2_500


@view("directories", MenuItem(80, "Sharing", "d"))
def directories(library: Library, params: Params) -> View:
    found = library.answer(ListDirectories())
    published = {one.name.casefold() for one in found.published}
    names = [one.name for one in statements.every(library.db, Collection)]
    others = [name for name in names if name.casefold() not in published]
    return render("directories", "Directories", found=found, others=others)


@view("publish", under="directories")
def publish(library: Library, params: Params) -> View:
    """The pages to leave out are in the address, with spaces between, as no URL holds one."""
    title, leave_out = params["title"].strip()[:200] or None, params["without"].split()
    preview = library.answer(
        PreviewDirectory(params["collection"], title, leave_out, bool(params["read"]))
    )
    only_read = sum(one.reason == ONLY_READ for one in preview.withheld)
    values = {"preview": preview, "only_read": only_read, "params": params, **params.length()}
    return render("publish", f"Publish {preview.name}", **values)


@view("pings", under="directories")
def pings(library: Library, params: Params) -> View:
    names = get_args(Vocabulary)
    only = cast(Vocabulary, params["vocabulary"]) if params["vocabulary"] in names else None
    found = library.answer(ListPings(vocabulary=only, limit=_MOST_PINGS))
    return render("pings", "Pings", pings=found, names=names, only=only, **params.length())
