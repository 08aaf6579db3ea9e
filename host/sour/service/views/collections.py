"""The list of collections and crawls, and one collection's sources."""

from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.views.rendering import render
from sour_schema.collections import GetCollection, ListCollections, SuggestSources
from sour_schema.robot import ListCrawls
from sour_schema.views import View


@view("collections", MenuItem(70, "Collections", "c"))
def collections(library: Library, params: Params) -> View:
    found, crawls = library.answer(ListCollections()), library.answer(ListCrawls())
    return render("collections", "Collections", collections=found, crawls=crawls)


@view("collection", under="collections")
def collection(library: Library, params: Params) -> View:
    found = library.answer(GetCollection(params["name"]))
    suggestions = library.answer(SuggestSources(found.name))
    return render("collection", found.name, collection=found, suggestions=suggestions)
