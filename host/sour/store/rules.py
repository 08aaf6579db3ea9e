"""The person's rules for sites, and the pause."""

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


def set_paused(db: Connections, paused: bool) -> None:
    since = db.state("paused_since") or stamp(datetime.now(UTC))
    db.set_state("paused_since", since if paused else None)


def paused_at(db: Connections, moment: datetime) -> bool:
    """Whether the pause that is in force had begun. What was queued before it is still kept."""
    since = db.state("paused_since")
    return since is not None and stamp(moment) >= since
