"""Tells which entries of a browser's history capture would not have kept."""

import re
from bisect import bisect_right

PAUSED = "capture was paused"
SIGN_IN = "its address is that of a sign-in or payment page"

_SIGN_IN = re.compile(
    r"https?://(?:(?:login|signin|sso|checkout)\.[^./]+\.|[^/]+/(?:checkouts?(?:[/?#]|$)"
    r"|(?:[^/?#]+/){0,2}(?:(?:wp-)?log[-_]?in|logon|sign[-_]?(?:in|up)|two[-_]factor|2fa"
    r"|(?:reset|forgot)[-_]password|password[-_]reset|oauth2?/(?:v[\d.]+/)?authorize)"
    r"(?:\.(?:php|aspx?|jsp))?/?(?:[?#]|$)))"
)
"""Only near the root and in lower case, since manuals and encyclopedias have such pages too."""


def looks_like_sign_in(url: str) -> bool:
    """A history does not show the form, so the address has to tell."""
    return _SIGN_IN.match(url) is not None


def is_within(spans: list[list[str]], at: str) -> bool:
    """The spans are in order, and do not overlap."""
    begun = bisect_right(spans, at, key=lambda span: span[0])
    return begun > 0 and at <= spans[begun - 1][1]
