"""A site as a book, drawn as a tree or as a radial tree."""

from sour.service.library import Library
from sour.service.structure import line_to, structure_of
from sour.service.views.manager import Params, view
from sour.views.books import radial_tree, tree
from sour.views.rendering import render
from sour_schema.views import View


@view("book", under="collections")
def book(library: Library, params: Params) -> View:
    """`page` is any of its pages. The part that holds it is drawn, or with `all` the whole."""
    found = structure_of(library, params["page"])
    line = line_to(found, params["page"])
    if params["all"]:
        path = line[:1]
    else:
        path = (
            line if any(page.parent == line[-1].url for page in found.pages) else line[:-1] or line
        )
    is_radial = params["as"] == "radial"
    return render(
        "book",
        path[-1].title,
        book=found,
        path=path,
        current=line[-1].url,
        drawing=(radial_tree if is_radial else tree)(found, path[-1].url),
        is_radial=is_radial,
        params=params,
    )
