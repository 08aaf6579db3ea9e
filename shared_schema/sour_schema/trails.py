"""Trails: visits joined by how the person got from one to the next."""

from datetime import datetime

from msgspec import Struct

from sour_schema.replay import RowId
from sour_schema.requests import Limit, Request


class TrailStep(Struct):
    url: str
    title: str
    at: datetime
    seconds: float
    depth: int
    """It was reached from the nearest step before it that is less deep."""
    last: bool
    """The trail was left here."""


class Trail(Struct):
    id: int
    name: str
    start: datetime
    end: datetime
    joined: bool
    """False for the pages of one hour that nothing led to or from."""
    steps: list[TrailStep]


class ListTrails(Request[list[Trail]], tag="list_trails"):
    """The one begun last comes first."""

    before: str | None = None
    """An ISO time, or words such as "yesterday"."""
    limit: Limit = 10
    older_than: RowId | None = None
    """The last trail of the list that this one goes on from."""


class GetTrail(Request[Trail], tag="get_trail"):
    trail: RowId
