"""The timeline of trails, and one trail whole."""

from datetime import date, timedelta
from itertools import islice

from sour.model.errors import SourError
from sour.service.library import Library
from sour.service.trails import has_older, trails_before
from sour.service.views.manager import MenuItem, Params, view
from sour.views.rendering import manager_address, render
from sour_schema.trails import GetTrail, ListTrails
from sour_schema.views import View

_TRAILS = 20


def _day_after(day: str) -> str:
    try:
        return (date.fromisoformat(day) + timedelta(days=1)).isoformat()
    except (ValueError, OverflowError) as error:
        raise SourError("bad_input", f"“{day}” is not a day. Write it like 2026-05-03.") from error


@view("trails", MenuItem(20, "Trails", "t"))
def trails(library: Library, params: Params) -> View:
    before = _day_after(params["day"]) if params["day"] else None
    request = ListTrails(before, older_than=params.number("after") or None)
    found = list(islice(trails_before(library, request, most_visits=1_500), _TRAILS))
    goes_on = found and has_older(library, found[-1])
    older = goes_on and manager_address(view="trails", after=found[-1].id)
    return render("trails", "Trails", trails=found, older=older, params=params)


@view("trail", under="trails")
def trail(library: Library, params: Params) -> View:
    found = library.answer(GetTrail(params.number("id")))
    return render("trail", found.name, trail=found, **params.length())
