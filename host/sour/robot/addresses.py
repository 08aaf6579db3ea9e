"""Tells from an address alone that it is an action, or a file with no text."""

import re
from urllib.parse import unquote, urlsplit

ACTION = "it looks like an action, such as signing out or confirming"
NO_TEXT = "it is not a page or a document"

_ASSET = re.compile(
    r"\.(?:png|jpe?g|gif|svgz?|webp|avif|ico|bmp|tiff?|css|m?js|map|wasm|woff2?|[ot]tf|eot|mp[34]"
    r"|m4[av]|mkv|mov|avi|webm|og[gv]|wav|flac|zip|[gx]z|bz2|zst|7z|rar|tar|tgz|jar|whl|deb|rpm"
    r"|dmg|pkg|iso|exe|msi|apk|bin|epub|ps|dvi|docx?|xlsx?|pptx?)$",
    re.IGNORECASE,
)
_DEED = (
    r"(?:log|sign)[ ]?(?:out|off)|un ?sub(?:scribe)?|opt ?out|confirm(?:ation)?|verify|verification"
    r"|(?:de|re)?activate|activation|reset ?password|password ?reset|magic ?link|abmelden|rsvp"
)
_DEEDS = re.compile(rf"\b(?:{_DEED})\b")
_ONLY_A_DEED = re.compile(_DEED)
_VERB = re.compile(
    r"delete|remove|destroy|trash|purge|cancel|approve|accept|decline|reject|revoke|(?:up|down)?vote"
    r"|(?:un)?(?:follow|like|watch)|subscribe|reset|reboot|restart|shutdown|checkout|add to cart"
)
"""Also the subject of many a page, so it counts only where it stands alone."""
_SECRET_NAMES = {"token", "nonce", "wpnonce", "csrf", "csrf token", "otp", "sesskey"}
_SEARCH_NAMES = {"q", "query", "search", "s", "tag", "title"}
_MOST_WORDS = 3
"""With more, a part of a path is an article's name, like how-to-confirm-a-booking."""


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unquote(text))
    return " ".join(re.findall(r"[a-z]+", spaced.lower()))


def _names_a_deed(words: str) -> bool:
    is_short = words.count(" ") < _MOST_WORDS
    return bool(_VERB.fullmatch(words) or (is_short and _DEEDS.search(words)))


def is_action(url: str) -> bool:
    """Whether fetching it might do something: sign out, unsubscribe, confirm, delete."""
    parts = urlsplit(url)
    if parts.scheme == "file":
        return False
    path = parts.path + parts.fragment
    if not parts.query and re.search(r"\.(?:x?html?|pdf|txt|md)$", path):
        return bool(_ONLY_A_DEED.fullmatch(_words(path.rpartition("/")[2].rpartition(".")[0])))
    names = [re.sub(r"\.\w{2,4}$", "", part) for part in path.split("/")]
    for name, _, value in (pair.partition("=") for pair in parts.query.split("&")):
        if _words(name) in _SECRET_NAMES:
            return True
        names += [] if name in _SEARCH_NAMES else [name, value]
    site = _words((parts.hostname or "").partition(".")[0])
    return site == "unsubscribe" or any(_names_a_deed(_words(name)) for name in names)


def is_asset(url: str) -> bool:
    return "?" not in url and bool(_ASSET.search(url))
