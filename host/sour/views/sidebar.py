"""The sidebar's list of related pages."""

from sour.views.rendering import render
from sour_schema.results import RelatedPage
from sour_schema.views import View


def related_pages(pages: list[RelatedPage], *, title: str, selection: str) -> View:
    """What relates to the page called `title`, or to the text selected in it."""
    return render("related", title, pages=pages, title=title, selection=selection)
