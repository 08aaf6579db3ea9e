"""Gives a library a past, without the time that a browser would take to live it."""

import uuid
from datetime import datetime

from sour.client.api import Client
from sour_schema.requests import Attend, Capture, Visit


def read(
    library: Client,
    url: str,
    html: str | None,
    at: datetime,
    origin: str | None = None,
    seconds: float = 0,
) -> str:
    """One visit, by a link from the visit `origin` if that is given. Returns its id."""
    visit = Visit(uuid.uuid4().hex, at, "link" if origin else "typed", origin)
    library.call(Capture(url, visit, html, media_type="text/html"))
    if seconds:
        library.call(Attend(visit.id, seconds))
    return visit.id
