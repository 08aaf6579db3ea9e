"""Reads the many ways in which exports write a time."""

import re
from datetime import MINYEAR, UTC, datetime, timedelta

from sour_schema.requests import in_utc

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
WINDOWS_EPOCH_SECONDS = 11_644_473_600
"""From 1601, where Chromium starts to count, to 1970."""

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_LATEST_SECONDS = 5 * 10**9
_DEFAULTS = datetime(2001, 1, 1), datetime(2002, 2, 2)  # noqa: DTZ001 - fill-ins for a local time


def _counted(number: float) -> datetime:
    """Its size tells its unit, since no browser is older than 1990."""
    if 10**16 < number < 10**17:
        return EPOCH + timedelta(microseconds=number - WINDOWS_EPOCH_SECONDS * 10**6)
    for unit in (1, 10**3, 10**6, 10**9):
        if number < _LATEST_SECONDS * unit:
            return EPOCH + timedelta(seconds=number / unit)
    raise OverflowError


def _written(text: str) -> datetime | None:
    from dateutil import parser  # Slow to import, and seldom needed.

    if re.match(r"\d{4}\D", text):
        readings = {parser.parse(text, default=default) for default in _DEFAULTS}
    else:
        readings = {parser.parse(text, default=d, dayfirst=d is _DEFAULTS[0]) for d in _DEFAULTS}
    (moment,) = readings  # Or it lacks a part, or day and month could be either way round.
    return None if moment.year == MINYEAR else in_utc(moment)


def read_moment(value: object) -> datetime | None:
    """None if it is empty or zero, as the year 1 is in Go. A time with no zone is local."""
    text = str(value or "").strip()
    try:
        if isinstance(value, int) and value > 10**14:  # Most of a history's, and quick to read.
            return _counted(value)
        if not text:
            return None
        if re.fullmatch(r"(19|20)\d{6}(\d{6})?", text) or not _NUMBER.fullmatch(text):
            return _written(text)
        number = float(text) if "." in text else int(text)
        if 0 < number < 10**8:  # Such as a spreadsheet's count of days.
            raise ValueError
        return _counted(number) if number > 0 else None
    except (ValueError, OverflowError, OSError) as error:
        raise ValueError(
            f"{text[:40]!r} is not a clear date; write it like 2026-05-03T14:00:00Z"
        ) from error
