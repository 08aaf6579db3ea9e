"""Says from a URL alone whether it could be on the public web."""

from functools import cache, lru_cache

from publicsuffixlist import PublicSuffixList

from sour.conceptualize.urls import host_of
from sour.robot.zones import zone_of_address


@cache
def _delegated() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False, only_icann=True)


@lru_cache(maxsize=4096)
def _is_public_host(host: str) -> bool:
    try:
        return zone_of_address(host.strip("[]")) == "public"
    except ValueError:
        return bool(_delegated().privatesuffix(host)) and not host.endswith((".arpa", ".onion"))


def looks_public(url: str) -> bool:
    """Not a file, a private address, or a name such as `nas` or `wiki.internal`."""
    return url.startswith(("http://", "https://")) and _is_public_host(host_of(url))
