"""The Result Manager's views."""

from datetime import datetime

from sour.views.rendering import render
from sour.views.wording import short_url
from sour_schema.results import Hit, Profile, Results, Rules, Status
from sour_schema.views import View


def home(recent: list[Hit], status: Status, now: datetime) -> View:
    return render("home", "", hits=recent, status=status, now=now)


def results(query: str, found: Results, now: datetime, *, more: str | None) -> View:
    """`more` is the address of a longer list, if there is one."""
    return render("results", query, query=query, found=found, more=more, now=now)


def profile(page: Profile, now: datetime) -> View:
    return render("profile", page.title or short_url(page.url), page=page, now=now)


def rules(current: Rules) -> View:
    return render("rules", "Rules", rules=current)


def welcome(status: Status) -> View:
    return render("welcome", "Welcome", status=status)


def problem(message: str) -> View:
    return render("problem", "", message=message)
