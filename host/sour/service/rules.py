"""The person's rules for sites, and the pause."""

from collections.abc import Callable

from sour.conceptualize.urls import site_name
from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import rules
from sour_schema.messages import RulesChanged
from sour_schema.requests import GetRules, SetPaused, SetRule
from sour_schema.results import Rules


@question
def get_rules(library: Library, request: GetRules) -> Rules:
    return rules.load_rules(library.db)


def _change(library: Library, write: Callable[[], None]) -> Rules:
    library.write(write)
    library.wake()
    current = rules.load_rules(library.db)
    library.announce(RulesChanged(current))
    return current


@change
def set_rule(library: Library, request: SetRule) -> Rules:
    site = site_name(request.site)
    return _change(library, lambda: rules.set_rule(library.db, site, request.action))


@change
def set_paused(library: Library, request: SetPaused) -> Rules:
    return _change(library, lambda: rules.set_paused(library.db, request.paused))
