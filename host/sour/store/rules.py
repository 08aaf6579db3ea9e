"""The person's rules for sites, and the pause."""

from datetime import UTC, datetime

from sour.store.connections import Connections
from sour.store.packing import stamp
from sour_schema.results import Action, Rules


def load_rules(db: Connections) -> Rules:
    sites = dict(db.rows("select site, action from site_rules"))
    return Rules(paused=db.state("paused_since") is not None, sites=sites)


def set_rule(db: Connections, site: str, action: Action | None) -> None:
    if action:
        db.run("replace into site_rules values (?, ?)", site, action)
    else:
        db.run("delete from site_rules where site = ?", site)


def set_paused(db: Connections, paused: bool) -> None:
    since = db.state("paused_since") or stamp(datetime.now(UTC))
    db.set_state("paused_since", since if paused else None)


def paused_at(db: Connections, moment: datetime) -> bool:
    """Whether the pause that is in force had begun. What was queued before it is still kept."""
    since = db.state("paused_since")
    return since is not None and stamp(moment) >= since
