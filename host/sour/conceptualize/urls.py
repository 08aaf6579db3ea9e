"""Decides when two URLs are one page."""

import re

from ada_url import URL, replace_url

from sour.model.errors import SourError
from sour.model.objects import SCHEMES
from sour.privacy.secrets import redact, redact_lines
from sour.privacy.shipped import SHIPPED, shared_pattern
from sour_schema.limits import MAX_URL_CHARS

_CREDENTIALS = re.compile(r"\w+://[^/?#]*@")
_HOST = re.compile(r"\w+://(\[[^\]]*\]|[^:/?#]*)")
_TRACKING = shared_pattern(SHIPPED.tracking_parameters, ignore_case=True)


def parse_url(url: str) -> URL:
    if len(url) > MAX_URL_CHARS:
        raise SourError("too_large", f"A URL may have {MAX_URL_CHARS:,} characters at most.")
    try:
        parsed = URL(url)
    except ValueError:
        parsed = None
    if parsed is None or parsed.protocol[:-1] not in SCHEMES:
        raise SourError(
            "bad_input", f"{url[:80]!r} is not a page's URL. Give all of it, from https:// on."
        )
    return parsed


def _tidied(url: str) -> str:
    if "?" not in url and "#" not in url:
        return url
    rest, _, fragment = url.partition("#")
    rest, _, query = rest.partition("?")
    query = "&".join(part for part in query.split("&") if part and not _TRACKING.match(part))
    route = fragment.partition(":~:")[0].rstrip("?&")
    is_route = route.startswith(("/", "!")) and route.strip("/!")
    return rest + (f"?{query}" if query else "") + (f"#{route}" if is_route else "")


def _without_credentials(url: str) -> str:
    return replace_url(url, username="", password="") if _CREDENTIALS.match(url) else url


def _without_secrets(url: str) -> str:
    """A host name that only looks like a secret stays, or the URL would lead elsewhere."""
    clean, start = redact(url), _HOST.match(url)
    if start and host_of(clean) != host_of(url):
        clean = start[0] + redact(url[start.end() :])
    return clean


def _settled(url: str) -> str:
    """Taking one secret out may uncover the next."""
    while (clean := _without_secrets(url)) != url:
        url = clean
    return url


def canonical_urls(parsed: list[str]) -> list[str]:
    """`canonical_url` for many at once, each as the URL parser wrote it."""
    bare = [_without_credentials(url) for url in parsed]
    return [
        _tidied(url if clean == url else _settled(url))
        for url, clean in zip(bare, redact_lines(bare), strict=True)
    ]


def canonical_url(url: str) -> str:
    """The page's one name: no credentials, tokens, tracking parameters or in-page anchor.

    Everything else stays as written, and a page's own `rel=canonical` is not believed.
    """
    return canonical_urls([parse_url(url).href])[0]


def host_of(canonical: str) -> str:
    found = _HOST.match(canonical)
    return found[1].rstrip(".") if found else ""


def site_name(site: str) -> str:
    """The host name that a person means by "Example.org", "*.example.org" or a home page's URL."""
    bare = site.strip().removeprefix("*").lstrip(".")
    try:
        parsed = URL(bare if "://" in bare else f"http://{bare}")
    except ValueError:
        parsed = None
    host = parsed.hostname.rstrip(".") if parsed else ""
    if not parsed or not host or "*" in host:
        raise SourError("bad_input", f"{site[:80]!r} is not a site. Give one like example.org.")
    if parsed.pathname != "/" or parsed.search:
        raise SourError(
            "bad_input", f"{site[:80]!r} is only part of a site. For all of it, give {host}."
        )
    return host
