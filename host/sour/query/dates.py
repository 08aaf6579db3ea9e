"""Reads a time written in ISO 8601 or in everyday words."""

import re
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from sour.model.errors import SourError
from sour.model.names import one_line

_UNITS = {
    "min": "minutes",
    "m": "minutes",
    "h": "hours",
    "d": "days",
    "w": "weeks",
    "y": "years",
} | {unit: f"{unit}s" for unit in ("second", "minute", "hour", "day", "week", "month", "year")}
_AGO = re.compile(rf"(\d{{1,6}}|an?|one|(?:the )?(?:last|past)) ?({'|'.join(_UNITS)})s?(?: ago)?")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _in_words(text: str, now: datetime) -> datetime | None:
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if match := _AGO.fullmatch(text):
        number = int(match[1]) if match[1].isdigit() else 1
        return now - relativedelta(**{_UNITS[match[2]]: number})  # type: ignore[arg-type]
    if (day := text.removeprefix("last ")) in _WEEKDAYS:
        return midnight - timedelta(days=(now.weekday() - _WEEKDAYS.index(day) - 1) % 7 + 1)
    return {
        "now": now,
        "today": midnight,
        "yesterday": midnight - timedelta(days=1),
        "this week": midnight - timedelta(days=now.weekday()),
        "this month": midnight.replace(day=1),
        "this year": midnight.replace(month=1, day=1),
    }.get(text)


def parse_time(text: str, now: datetime | None = None) -> datetime:
    """The start of the time named, in the machine's time zone unless it gives one."""
    now = now or datetime.now()  # noqa: DTZ005 - wall-clock sums, placed in the zone below
    text = one_line(text)
    try:
        moment = _in_words(re.sub(r"[-_]", " ", text.lower()), now)
        if moment is None:
            whole = text + {4: "-01-01", 7: "-01"}.get(len(text), "")
            moment = datetime.fromisoformat(whole.upper())
        return moment.astimezone()
    except (ValueError, OverflowError, OSError) as error:
        raise SourError(
            "bad_input",
            f'{text[:80]!r} is not a time. Write it like 2026-05-03, yesterday or "3 weeks ago".',
        ) from error
