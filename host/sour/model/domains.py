"""Groups host names into sites."""

from functools import cache, lru_cache

from publicsuffixlist import PublicSuffixList

_suffixes = cache(PublicSuffixList)


@lru_cache(maxsize=4096)
def site_of(host: str) -> str:
    """The registrable domain: `docs.python.org` is on `python.org`. An address is its own site."""
    if host.rpartition(".")[2].isdigit():
        return host
    return _suffixes().privatesuffix(host) or host
