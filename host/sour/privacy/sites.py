"""Decides from its URL, and the person's rules, whether a page may be kept."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ada_url import URL

from sour.privacy.shipped import SHIPPED, shared_pattern
from sour_schema.results import Action


class Verdict(NamedTuple):
    action: Action | Literal["look"]
    """`look` leaves the decision to the page's own signs."""
    reason: str = ""


_KINDS = {site: kind for kind, sites in SHIPPED.private_sites.items() for site in sites}
_HOSTS = {kind: shared_pattern(pattern) for kind, pattern in SHIPPED.private_hosts.items()}
_PATHS = {kind: shared_pattern(pattern) for kind, pattern in SHIPPED.private_paths.items()}
_SEARCH_ENGINES = shared_pattern(SHIPPED.search_engines)
_OWN_REASONS: dict[Action, str] = {
    "allow": "",
    "block": "you blocked this site",
    "address_only": "you keep only this site's addresses",
}


def enclosing_sites(host: str) -> Iterator[str]:
    """The host, then each domain above it."""
    while host:
        yield host
        host = host.partition(".")[2]


def _private_kind(host: str, path: str) -> tuple[str, str] | None:
    """The kind of private site that this is, and the name under which it is listed."""
    segments = path.split("/")
    for site in enclosing_sites(host):
        if site in SHIPPED.public_sites:
            return None
        for depth in (1, 2, 3):
            entry = site + "/".join(segments[:depth])
            if entry in _KINDS:
                return _KINDS[entry], entry
    for patterns, text in ((_HOSTS, host), (_PATHS, path)):
        for kind, pattern in patterns.items():
            if pattern.search(text):
                return kind, host
    return None


def judge_url(url: str, sites: Mapping[str, Action]) -> Verdict:
    """The person's nearest rule decides, unless the shipped list names something narrower.

    So allowing google.com does not allow mail.google.com, nor facebook.com its messages.
    """
    parsed = URL(url)
    host, path = parsed.hostname.rstrip("."), parsed.pathname.lower()
    own = next((site for site in enclosing_sites(host) if site in sites), "")
    private = _private_kind(host, path)
    if private:
        kind, entry = private
        if not own.endswith(entry):
            return Verdict("block", f"{kind} sites are private")
    if own:
        return Verdict(sites[own], _OWN_REASONS[sites[own]])
    if _SEARCH_ENGINES.search(host + path):
        return Verdict("address_only", "search results are not kept")
    return Verdict("look")
