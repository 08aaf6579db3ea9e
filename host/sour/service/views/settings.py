"""The settings, and what the library takes on disk."""

from sour.model.disk import size_of
from sour.model.settings import load_settings
from sour.service.library import Library
from sour.service.preferences import models_at_hand
from sour.service.views.manager import MenuItem, Params, view
from sour.store import sites
from sour.views.rendering import render
from sour_schema.actions import GetActions
from sour_schema.requests import GetRules
from sour_schema.views import View

_SITES = 10


@view("settings", MenuItem(90, "Settings", ","))
def settings(library: Library, params: Params) -> View:
    home, limit = library.home, params.number("limit") or _SITES
    largest = sites.largest(library.db, limit + 1)
    return render(
        "settings",
        "Settings",
        rules=library.answer(GetRules()),
        settings=load_settings(home),
        status=library.status(),
        models=models_at_hand(home),
        actions=library.answer(GetActions()),
        sites=largest[:limit],
        more=len(largest) > limit and params.address(limit=limit * 5),
        library_bytes=size_of(
            [home.database, home.database.with_name(f"{home.database.name}-wal")]
        ),
        index_bytes=size_of(home.index.rglob("*")),
    )
