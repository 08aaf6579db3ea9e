"""Wording that several packages share."""

from datetime import date


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def long_day(day: date, today: date) -> str:
    return f"{day.day} {day:%B}" + f" {day.year}" * (day.year != today.year)
