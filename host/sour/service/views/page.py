"""One page: its profile, and a section for its text, visits, links, members or changes."""

from typing import NamedTuple

from sour.model.errors import SourError
from sour.model.text import Text
from sour.service.library import Library
from sour.service.views.manager import Params, view
from sour.store import history, pages, provenance
from sour.store.pages import titles_of
from sour.views.changes import changes_between
from sour.views.rendering import render
from sour.views.wording import page_name
from sour_schema.actions import GetActions
from sour_schema.requests import Show
from sour_schema.results import Profile
from sour_schema.views import View

_ROWS = 100


class Listed(NamedTuple):
    url: str
    title: str
    read: bool
    label: str = ""


def references_of(library: Library, url: str) -> list[Listed]:
    """Those that were read come first, then those in the main text, under the link's words."""
    page = library.find_page(url)
    found = pages.references_of(library.db, page) if page else []
    titles = titles_of(library.db, [reference.url for reference in found])
    found.sort(key=lambda reference: (reference.url not in titles, reference.anchor is None))
    return [
        Listed(r.url, titles.get(r.url) or r.anchor or "", r.url in titles, r.label) for r in found
    ]


def listed(library: Library, urls: list[str]) -> list[Listed]:
    titles = titles_of(library.db, urls)
    return [Listed(url, titles.get(url, ""), url in titles) for url in urls]


def _version(profile: Profile, params: Params, name: str, default: int) -> int:
    """Counted from 1, the oldest first."""
    return params.number(name, most=len(profile.versions)) or default


def _section(library: Library, profile: Profile, params: Params, limit: int) -> dict[str, object]:
    current = next((n for n, version in enumerate(profile.versions, 1) if version.current), 0)
    shown = _version(profile, params, "version", current)

    def text(number: int) -> Text:
        return history.text_at(library.db, profile.url, number)

    match params["tab"]:
        case "visits":
            visits = profile.visit_details[::-1][:limit]
            origins = [visit.from_url for visit in visits if visit.from_url]
            return {"visits": visits, "titles": titles_of(library.db, origins)}
        case "links" | "members" as tab:
            every = references_of(library, profile.url)
            own = [one for one in every if (one.label == "Member Of") == (tab == "members")]
            return {
                "outgoing": own[:limit],
                "incoming": listed(library, profile.linked_from[:limit]),
            }
        case "changes":
            older = _version(profile, params, "older", shown - 1 if shown > 1 else 2)
            older, shown = sorted((older, shown))
            return {
                "older": older,
                "shown": shown,
                "changes": changes_between(text(older), text(shown)),
            }
        case "" | "profile":
            return {"shown": shown, "text": text(shown)}
    raise SourError("not_found", f"A page has no section called “{params['tab']}”.")


@view("page")
def page(library: Library, params: Params) -> View:
    profile, limit = library.answer(Show(params["page"])), params.number("limit") or _ROWS
    return render(
        "page",
        page_name(profile.url, profile.title),
        page=profile,
        came=(stored := library.find_page(profile.url)) and provenance.of(library.db, stored.id),
        tab=params["tab"],
        dead=params["dead"],
        limit=limit,
        more=params.address(limit=limit * 5),
        actions=[action for action in library.answer(GetActions()) if action.when == "hand"],
        **_section(library, profile, params, limit),
    )
