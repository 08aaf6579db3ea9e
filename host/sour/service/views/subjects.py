"""The tree of subjects, and two pages side by side."""

from sour.service.library import Library
from sour.service.views.manager import MenuItem, Params, view
from sour.store import pages
from sour.views.rendering import render
from sour_schema.concepts import Compare, GetSubjects
from sour_schema.requests import Related, Show
from sour_schema.views import View


@view("subjects", MenuItem(50, "Subjects", "u"))
def subjects(library: Library, params: Params) -> View:
    return render("subjects", "Subjects", subjects=library.answer(GetSubjects()))


@view("compare", under="subjects")
def compare(library: Library, params: Params) -> View:
    """Until both pages are chosen, it offers some."""
    chosen = [library.answer(Show(params[name])) for name in ("page", "other") if params[name]]
    if len(chosen) == 2:
        comparison = library.answer(Compare(chosen[0].url, chosen[1].url))
        return render("compare", "Comparison", pages=chosen, comparison=comparison)
    first = chosen[0] if chosen else None
    offered = library.answer(Related(first.url)) if first and first.inserted_at else []
    lately = [
        page for page in pages.recent_pages(library.db, 12) if not first or page.url != first.url
    ]
    return render("choice", "Comparison", first=first, offered=offered or lately)
