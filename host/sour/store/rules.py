"""The person's rules for sites, and the pause."""

import json
from datetime import UTC, datetime

from sour.store import statements
from sour.store.connections import Connections
from sour.store.packing import stamp
from sour_schema.results import Action, Rules
from sour_schema.rules import SiteRule


def load_rules(db: Connections) -> Rules:
    sites = {rule.site: rule.action for rule in statements.every(db, SiteRule)}
    return Rules(paused=db.state("paused_since") is not None, sites=sites)


def set_rule(db: Connections, site: str, action: Action | None) -> None:
    if action:
        statements.put(db, SiteRule(site, action))
    else:
        statements.remove(db, SiteRule(site))


def pauses(db: Connections) -> list[list[str]]:
    """When each began and ended. One that is in force ends now."""
    since = db.state("paused_since")
    in_force = [[since, stamp(datetime.now(UTC))]] if since else []
    return [*json.loads(db.state("pauses") or "[]"), *in_force]


def set_paused(db: Connections, paused: bool) -> None:
    if not paused:  # A browser's history goes on during a pause, and may be imported later.
        db.set_state("pauses", json.dumps(pauses(db)))
    since = db.state("paused_since") or stamp(datetime.now(UTC))
    db.set_state("paused_since", since if paused else None)


def paused_at(db: Connections, moment: datetime) -> bool:
    """Whether the pause that is in force had begun. What was queued before it is still kept."""
    since = db.state("paused_since")
    return since is not None and stamp(moment) >= since
