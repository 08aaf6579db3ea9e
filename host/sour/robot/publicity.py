"""Says from a URL alone whether it could be on the public web."""

from functools import cache, lru_cache

from publicsuffixlist import PublicSuffixList

from sour.conceptualize.urls import host_of
from sour.robot.zones import is_local_name


@cache
def _delegated() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False, only_icann=True)


@lru_cache(maxsize=4096)
def _is_public_host(host: str) -> bool:
    """An intranet may make up any ending. `.example` is reserved for telling others of."""
    is_address = host.startswith("[") or host.rpartition(".")[2].isdigit()
    is_known = is_address or host.endswith(".example") or bool(_delegated().privatesuffix(host))
    return is_known and not is_local_name(host) and not host.endswith(".onion")


def looks_public(url: str) -> bool:
    """Not a file, a private address, or a name such as `nas` or `wiki.internal`."""
    return url.startswith(("http://", "https://")) and _is_public_host(host_of(url))
