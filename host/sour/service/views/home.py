"""The first view, and the guide for a new user."""

from itertools import islice

from sour.service.library import Library
from sour.service.trails import trails_before
from sour.service.views.manager import MenuItem, Params, view
from sour.store import pages
from sour.views.rendering import render
from sour_schema.concepts import GetSubjects, Subject
from sour_schema.trails import ListTrails
from sour_schema.views import View

_TRAILS = 4
_TRAILS_LOOKED_AT = 12
_PAGES = 20
_SUBJECTS = 14


def _main_subjects(library: Library) -> list[Subject]:
    """One that holds most of the library says little, so the subjects within it stand for it."""
    found = library.answer(GetSubjects()) if library.classifier.concepts_if_ready() else []
    total = sum(subject.pages for subject in found)
    while broad := [one for one in found if one.subjects and one.pages > total / 3]:
        found = [part for one in found for part in (one.subjects if one in broad else [one])]
    return sorted(found, key=lambda subject: -subject.pages)[:_SUBJECTS]


@view("home", MenuItem(10, "Home", "h"))
def home(library: Library, params: Params) -> View:
    latest = islice(trails_before(library, ListTrails(), most_visits=600), _TRAILS_LOOKED_AT)
    return render(
        "home",
        "",
        status=library.status(),
        trails=list(islice((trail for trail in latest if trail.joined), _TRAILS)),
        pages=pages.recent_pages(library.db, _PAGES),
        subjects=_main_subjects(library),
    )


@view("welcome")
def welcome(library: Library, params: Params) -> View:
    return render("welcome", "Welcome", status=library.status())
