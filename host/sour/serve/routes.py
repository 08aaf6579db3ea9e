"""What each address answers. The library is asked two things only: to ping, and to list pings."""

import contextlib
import re
import secrets
import threading
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

import sour
from sour.formats.ping_lists import MEDIA_TYPES, write_list
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.published import published_folder
from sour.serve.access import RateLimit, bookmarklet, token_of
from sour.views.rendering import render
from sour_schema.pings import ListFormat, ListPings, Ping
from sour_schema.requests import Request

R = TypeVar("R")
PINGS_A_MINUTE = 30
_PINGS_AT_ONCE = 2
_MOST_LISTED = 5_000
_LISTS: dict[str, ListFormat] = {f"/pings.{form}": form for form in MEDIA_TYPES}
_PUBLISHED = re.compile(r"/directories/([a-z0-9-]+)(?:(/)([a-z0-9-][a-z0-9.-]*)?)?")
_FILE_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".jsonld": "application/ld+json",
}
_STATUS = {"bad_input": 400, "malformed": 400, "not_found": 422, "too_large": 413}


class Answer(NamedTuple):
    status: int
    media_type: str
    body: bytes
    headers: dict[str, str] = {}


def refusal(status: int, message: str) -> Answer:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status, {})
    return Answer(status, MEDIA_TYPES["json"], msgspec.json.encode({"error": message}), headers)


_NOTHING = refusal(404, "There is nothing at this address.")


def _file(path: Path) -> Answer:
    with contextlib.suppress(OSError, KeyError):
        return Answer(200, _FILE_TYPES[path.suffix], path.read_bytes())
    return _NOTHING


class Routes:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._pings = RateLimit(PINGS_A_MINUTE)
        self._pinging = threading.BoundedSemaphore(_PINGS_AT_ONCE)

    def _ask(self, request: Request[R]) -> R | Answer:
        """The library's own troubles name its files, so a stranger is not told them."""
        try:
            with sour.connect(self._home.root) as library:
                return library.call(request)
        except SourError as error:
            if error.code in _STATUS and str(self._home.root) not in error.message:
                return refusal(_STATUS[error.code], error.message)
            return refusal(503, "It could not be fetched or kept just now. Try again later.")

    def _list(self, form: ListFormat, fields: dict[str, str]) -> Answer:
        given = {name: fields[name] for name in ("since", "limit") if fields.get(name)}
        if fields.get("vocabulary"):
            given["vocabulary"] = fields["vocabulary"].upper()
        try:
            request = msgspec.convert(given, ListPings, strict=False)
        except msgspec.ValidationError as error:
            return refusal(400, f"{error}. Give since, limit, and FOAF, DOAP or SIOC.")
        request.limit, request.for_outside = min(request.limit, _MOST_LISTED), True
        found = self._ask(request)
        if isinstance(found, Answer):
            return found
        return Answer(200, MEDIA_TYPES[form], write_list(found, form))

    def _front(self, service: str, url: str) -> Answer:
        names = sorted(
            site.parent.name for site in published_folder(self._home).glob("*/index.html")
        )
        page = render(
            "public/service", "", url=url, directories=names, bookmarklet=bookmarklet(service)
        )
        return Answer(200, _FILE_TYPES[".html"], page.html.encode())

    def get(self, service: str, path: str, fields: dict[str, str]) -> Answer:
        if path == "/":
            return self._front(service, fields.get("url", ""))
        if path == "/style.css":
            return Answer(200, _FILE_TYPES[".css"], render("public/style", "").html.encode())
        if path == "/ping.js":
            return _file(Path(__file__).with_name("ping.js"))
        if path in _LISTS:
            return self._list(_LISTS[path], fields)
        if not (found := _PUBLISHED.fullmatch(path)):
            return refusal(405, "Send a ping with POST.") if path == "/ping" else _NOTHING
        name, slash, file = found.groups()
        if not slash:
            return Answer(308, "text/plain", b"", {"Location": f"{name}/"})
        return _file(published_folder(self._home) / name / (file or "index.html"))

    def ping(self, token: str, url: str) -> Answer:
        if not secrets.compare_digest(token.encode(), token_of(self._home).encode()):
            return refusal(401, "The token is missing or wrong. Ask whoever runs this service.")
        if not self._pings.admits() or not self._pinging.acquire(timeout=10):
            return refusal(429, f"It takes {PINGS_A_MINUTE} pings a minute. Try again later.")
        try:
            outcome = self._ask(Ping(url, from_outside=True))
        finally:
            self._pinging.release()
        if isinstance(outcome, Answer):
            return outcome
        return Answer(200, MEDIA_TYPES["json"], msgspec.json.encode(outcome))
