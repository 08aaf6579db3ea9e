"""Puts URLs, times and amounts into a reader's words."""

from datetime import datetime, timedelta
from urllib.parse import unquote

import regex

_WEB_URL = regex.compile(r"(?:https?|file)://", regex.IGNORECASE)
# Control and direction marks could make an address read as another.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}]")


def is_web_url(url: str) -> bool:
    """Only these ever become links."""
    return bool(_WEB_URL.match(url))


def short_url(url: str) -> str:
    bare = regex.sub(r"^https?://(?:www\.)?", "", url).removesuffix("/")
    return _INVISIBLE.sub("", unquote(bare))


def site(url: str) -> str:
    """The host of a web URL, and all of any other."""
    short = short_url(url)
    return short.partition("/")[0] if url.startswith("http") else short


def day(moment: datetime, now: datetime) -> str:
    """As short as it can be, in the time zone of `now`."""
    local = moment.astimezone(now.tzinfo)
    if local.date() == now.date():
        return f"{local:%H:%M}"
    if local.date() == now.date() - timedelta(days=1):
        return "Yesterday"
    return f"{local.day} {local:%b}" + ("" if local.year == now.year else f" {local.year}")


def day_and_time(moment: datetime, now: datetime) -> str:
    local = moment.astimezone(now.tzinfo)
    return f"{local.day} {local:%b %Y, %H:%M}"


def duration(seconds: float) -> str:
    if seconds < 1:
        return ""
    if seconds < 60:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
