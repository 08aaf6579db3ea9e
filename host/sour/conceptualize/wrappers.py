"""Finds where a link leads that a search engine or a social site has wrapped in its own address."""

import base64
import contextlib
import re
from urllib.parse import unquote

from ada_url import URL, URLSearchParams

_PARAMETERS = {
    r"(?:www\.)?google\.(?:com?\.)?[a-z]{2,3}/url": ("url", "q"),
    r"(?:www\.)?bing\.com/ck/a": ("u",),
    r"(?:html\.|lite\.)?duckduckgo\.com/l/?": ("uddg",),
    r"r\.search\.yahoo\.com/[^?#]*": (),
    r"(?:l|lm|www)\.facebook\.com/l\.php|l\.(?:instagram\.com|threads\.(?:net|com))/": ("u",),
    r"(?:www\.)?youtube\.com/redirect": ("q",),
    r"out\.reddit\.com/[^?#]*|(?:www\.)?linkedin\.com/(?:redir/redirect|safety/go)/?": ("url",),
    r"[a-z0-9]+\.safelinks\.protection\.outlook\.com/|slack-redir\.net/link": ("url",),
    r"steamcommunity\.com/linkfilter/": ("url", "u"),
    r"t\.umblr\.com/redirect": ("z",),
    r"(?:m\.)?vk\.com/away\.php": ("to",),
    r"link\.zhihu\.com/": ("target",),
}
"""Any other URL inside a URL, as at an archive or a translator, names a page of its own."""
_WRAPPER = re.compile(rf"https?://(?:{'|'.join(f'({p})' for p in _PARAMETERS)})(?:[?#]|$)")
_NAMES = list(_PARAMETERS.values())
_IN_PATH = re.compile(r"/RU=([^/]+)")


def _inner(url: str, names: tuple[str, ...]) -> str:
    parameters = URLSearchParams(URL(url).search)
    values = [str(parameters.get(name)) for name in names if parameters.has(name)]
    for value in values or map(unquote, _IN_PATH.findall(url)):
        with contextlib.suppress(ValueError):
            if value.startswith("a1"):  # Bing's mark of base64.
                value = base64.urlsafe_b64decode(f"{value[2:]}==").decode()
            if (inner := URL(value)).protocol in ("http:", "https:"):
                return str(inner.href)
    return ""


def unwrapped(url: str) -> str:
    """`url` is as the URL parser wrote it, and so is the result."""
    while (found := _WRAPPER.match(url)) and (
        inner := _inner(url, _NAMES[(found.lastindex or 1) - 1])
    ):
        url = inner
    return url
