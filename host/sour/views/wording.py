"""Puts URLs, times and amounts into a reader's words."""

import textwrap
import unicodedata
from datetime import date, datetime, timedelta
from urllib.parse import unquote

import regex

from sour.conceptualize.trails import stand_in_title
from sour.model.wording import long_day

_WEB_URL = regex.compile(r"(?:https?|file)://", regex.IGNORECASE)
# Control and direction marks could make an address read as another.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}]")


def is_web_url(url: str) -> bool:
    """Only these ever become links."""
    return bool(_WEB_URL.match(url))


def short_url(url: str) -> str:
    bare = regex.sub(r"^https?://(?:www\.)?", "", url).removesuffix("/")
    return _INVISIBLE.sub("", unquote(bare))


def page_name(url: str, title: str) -> str:
    return title or stand_in_title(url) or short_url(url)[:200]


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


def when(moment: datetime, now: datetime) -> str:
    """`day`, as part of a sentence."""
    short = day(moment, now)
    return "yesterday" if short == "Yesterday" else f"at {short}" if ":" in short else f"on {short}"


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


def day_heading(when: date, now: datetime) -> str:
    near = {0: "Today", 1: "Yesterday"}.get((now.date() - when).days)
    return near or f"{when:%A} {long_day(when, now)}"


def size(count: float) -> str:
    """Of a file."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if count >= scale:
            return f"{count / scale:.1f} {unit}"
    return f"{count / 1e3:.0f} kB"


def _breadth(letter: str) -> float:
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1.25 if letter.isupper() else 1


def clipped(text: str, room: int) -> str:
    """As much as fits the room of that many Latin letters, since SVG cannot clip text itself."""
    used = 0.0
    for count, letter in enumerate(text):
        if (used := used + _breadth(letter)) > room:
            return text[: count - 1].rstrip() + "…"
    return text


def wrapped(text: str, room: int, lines: int) -> list[str]:
    text = text[: 2 * room * lines]
    letters = int(room * len(text) / max(sum(map(_breadth, text)), 1))
    return textwrap.wrap(text, max(letters, 2), max_lines=lines, placeholder="…")
