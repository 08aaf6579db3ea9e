"""Finds where a page's references lead. The pages of a site share most, so it remembers."""

import re

from ada_url import join_url

from sour.conceptualize.urls import canonical_urls, host_of
from sour.conceptualize.wrappers import unwrapped
from sour.model.objects import SCHEMES
from sour_schema.limits import MAX_URL_CHARS

_MOST_REMEMBERED = 5_000
_LONGEST_REMEMBERED = 300
_FOLDER = re.compile(r"(https?://[^/]*)[^?#]*/")
_FORM = re.compile(r"(?P<absolute>https?://)|(?P<rooted>/)|(?P<relative>[\w.-]+(?:[/?#]|\Z))")

_remembered: dict[tuple[str, str], tuple[str, str]] = {}
"""By a reference, and as much of its base as decides where it leads."""


def _absolute(base: str, href: str) -> str | None:
    try:
        url = join_url(base, href)
    except ValueError:
        return None
    is_page = url.partition(":")[0] in SCHEMES and len(url) <= MAX_URL_CHARS
    return unwrapped(url) if is_page else None


def resolved(base: str, hrefs: list[str], most: int) -> dict[str, tuple[str, str]]:
    """The canonical URL and the host of the first references that lead to a page.

    `base` is as the URL parser wrote it.
    """
    folder = _FOLDER.match(base)
    scopes = {"absolute": "", "rooted": folder[1], "relative": folder[0]} if folder else {}
    found, new = {}, {}
    for href in dict.fromkeys(hrefs):
        form = _FORM.match(href)
        key = scopes.get(form.lastgroup or "", base) if form else base, href
        if known := _remembered.get(key):
            found[href] = known
        elif url := _absolute(base, href):
            new[key] = url
        if len(found) + len(new) == most:
            break
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    for (scope, href), url in zip(new, canonical_urls([*new.values()]), strict=True):
        found[href] = url, host_of(url)
        if href[:1] != "#" and len(scope) + len(href) <= _LONGEST_REMEMBERED:
            _remembered[scope, href] = found[href]
    return found
