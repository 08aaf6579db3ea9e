"""What a file may do to the library, by how it came."""

from typing import NamedTuple

from sour.store import statements
from sour.store.connections import Connections
from sour_schema.actions import ActionRule
from sour_schema.conversations import Tracked
from sour_schema.directory import Publication, Subscription
from sour_schema.results import Action
from sour_schema.rules import SiteRule
from sour_schema.statement import Statement

_STRICTNESS: dict[Action | None, int] = {"allow": 0, None: 1, "address_only": 2, "block": 3}


class Policy(NamedTuple):
    trusted: bool = False
    """It may loosen a rule, and bring an action that reaches outside the library."""
    own_machine: bool = False
    """It was written by SOUR on another of the person's machines, and may forget."""
    syncing: bool = False
    """What is forgotten stays so, or the other machines would erase it again."""
    restoring: bool = False
    """What was deleted since the file was written comes back."""


def _reach(statement: Statement) -> str | None:
    """What it would do outside the library."""
    match statement:
        case ActionRule(do="open" | "export"):
            return f"adds the action {statement.name!r}, which would {statement.do} pages"
        case Tracked():
            return f"tracks {statement.url}, which SOUR would fetch"
        case Subscription():
            return f"subscribes to {statement.url}"
        case Publication():
            return f"publishes the directory {statement.name!r}"
    return None


def needs_trust(db: Connections, statement: Statement, *, retracted: bool) -> str | None:
    """What it would do, if that lets SOUR keep more or act on its own."""
    if isinstance(statement, SiteRule):
        standing = statements.get(db, SiteRule, statement.site)
        before = standing.action if standing else None
        after = None if retracted else statement.action
        # A nearer rule wins, so even one for addresses alone may open part of a blocked site.
        opens = after == "address_only" and any(
            statement.site.endswith(f".{rule.site}") and rule.action == "block"
            for rule in statements.every(db, SiteRule)
        )
        if before != after and (opens or _STRICTNESS[after] < _STRICTNESS[before]):
            return f"keeps more of {statement.site}"
        return None
    return None if retracted or statements.stands(db, statement) else _reach(statement)
