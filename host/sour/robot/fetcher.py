"""The one way in which SOUR fetches from the web. It sends no cookie and uses no proxy.

A proxy would resolve names itself, past the check on addresses; and the daemon has the
environment of whichever program started it.
"""

import ssl
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from email.message import Message
from functools import cache
from typing import NamedTuple

import httpcore
from ada_url import URL, join_url

from sour.conceptualize.urls import parse_url
from sour.robot.network import (
    Deadline,
    FetchError,
    GuardedBackend,
    Network,
    addresses_of,
    out_of_reach,
)
from sour.robot.zones import Zone, may_reach, zone_of_address
from sour.version import __version__
from sour_schema.limits import MAX_PDF_BYTES, MAX_URL_CHARS

AGENT = "SOUR"
USER_AGENT = f"{AGENT}/{__version__} (a personal archive; fetches on its owner's request)"
MOST_REDIRECTS = 8
_REDIRECTS = (301, 302, 303, 307, 308)
_FAILURES = (httpcore.NetworkError, httpcore.ProtocolError, httpcore.TimeoutException)


@cache
def _tls() -> ssl.SSLContext:
    import httpx  # Slow to import, and seldom needed.

    return httpx.create_ssl_context()


class Fetched(NamedTuple):
    url: str
    """Where it ended, after any redirects."""
    status: int
    headers: Mapping[str, str]
    """With names in lower case."""
    body: bytes
    zone: Zone
    """Pass it as the `origin` of whatever this page links to."""

    def _content_type(self) -> Message:
        message = Message()
        message["content-type"] = self.headers.get("content-type", "application/octet-stream")
        return message

    @property
    def media_type(self) -> str:
        return self._content_type().get_content_type()[:255]

    @property
    def charset(self) -> str | None:
        return self._content_type().get_content_charset()

    @property
    def redirect(self) -> str | None:
        """Where it points, if it is a redirect."""
        if self.status not in _REDIRECTS or "location" not in self.headers:
            return None
        try:
            target = join_url(self.url, self.headers["location"])
        except ValueError:
            target = ""
        if not target.startswith(("http://", "https://")) or len(target) > MAX_URL_CHARS:
            raise FetchError("bad_input", f"{self.url[:80]} redirects to no web page.")
        return target


def bounded(chunks: Iterable[bytes], most: int, *, packed: bool) -> bytes:
    """Join chunks, and unpack them if they are gzip, without ever holding more than `most`."""
    body, unpacker, received = bytearray(), zlib.decompressobj(zlib.MAX_WBITS | 32), 0
    for chunk in chunks:
        received += len(chunk)
        try:
            body += unpacker.decompress(chunk, most + 1 - len(body)) if packed else chunk
        except zlib.error as error:
            raise FetchError("bad_input", "The answer is damaged. Try again later.") from error
        if max(len(body), received) > most:
            raise FetchError("too_large", f"The answer is larger than {most:,} bytes.")
    return bytes(body)


def _web_url(url: str) -> URL:
    parsed = parse_url(url)
    if parsed.protocol not in ("http:", "https:"):
        raise FetchError("bad_input", f"{url[:80]} is not on the web. Give an http or https URL.")
    return parsed


class Fetcher:
    """Any thread may use it. Close it when done."""

    def __init__(self, network: Network | None = None, *, seconds: float = 30) -> None:
        self._network, self._seconds = network or Network(), seconds
        self._deadline = Deadline()
        self._pools: dict[tuple[Zone, str], httpcore.ConnectionPool] = {}
        self._lock = threading.Lock()

    def _zones(self, url: str) -> list[Zone]:
        """A public one first, if the name has any."""
        addresses = addresses_of(self._network, _web_url(url).hostname)
        return sorted(map(zone_of_address, addresses), key=lambda zone: zone != "public")

    def zone_of(self, url: str) -> Zone:
        """The `origin` for a URL that the person named. Never ask it of one that a page gave."""
        return self._zones(url)[0]

    def zone_reached(self, url: str, origin: Zone) -> Zone:
        """For a browser, which may take any address of the name. Raises unless all are in reach."""
        zones = self._zones(url)
        if not all(may_reach(origin, zone) for zone in zones):
            raise out_of_reach(_web_url(url).hostname)
        return zones[0]

    def _pool(self, origin: Zone, scheme: str) -> httpcore.ConnectionPool:
        with self._lock:
            if (origin, scheme) not in self._pools:
                self._pools[origin, scheme] = httpcore.ConnectionPool(
                    ssl_context=_tls() if scheme == "https" else None,
                    keepalive_expiry=5,
                    network_backend=GuardedBackend(self._network, origin, self._deadline),
                )
            return self._pools[origin, scheme]

    def get(
        self,
        url: str,
        origin: Zone = "public",
        *,
        headers: Mapping[str, str] | None = None,
        most_bytes: int = MAX_PDF_BYTES,
        follow: bool = True,
        wants: Callable[[Fetched], bool] = lambda _: True,
    ) -> Fetched:
        """Any status is an answer. The body is read only if `wants` likes the headers."""
        self._deadline.at = time.monotonic() + self._seconds
        for _ in range(MOST_REDIRECTS + 1):
            try:
                answer = self._ask(_web_url(url), origin, headers or {}, most_bytes, wants)
            except _FAILURES as error:
                cause = str(error)[:120] or "it took too long"
                message = f"{url[:80]} could not be fetched ({cause}). Try again later."
                raise FetchError("unavailable", message) from error
            if not follow or not answer.redirect:
                return answer
            url, origin = answer.redirect, answer.zone
        raise FetchError("bad_input", f"{url[:80]} redirects too often.")

    def _ask(
        self,
        url: URL,
        origin: Zone,
        extra: Mapping[str, str],
        most: int,
        wants: Callable[[Fetched], bool],
    ) -> Fetched:
        scheme = url.protocol[:-1]
        target = httpcore.URL(
            scheme=scheme,
            host=url.hostname.strip("[]"),
            port=int(url.port) if url.port else None,
            target=(url.pathname + url.search).replace(" ", "%20"),
        )
        said = {"Host": url.host, "User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        sent = [(k.encode(), v.encode()) for k, v in (said | {"Accept": "*/*", **extra}).items()]
        with self._pool(origin, scheme).stream("GET", target, headers=sent) as response:
            headers: dict[str, str] = {}
            for raw_name, raw in response.headers:
                name, value = raw_name.decode().lower(), raw.decode(errors="replace")
                headers[name] = f"{headers[name]}, {value}" if name in headers else value
            zone = response.extensions["network_stream"].get_extra_info("zone")
            answer = Fetched(url.href, response.status, headers, b"", zone)
            if answer.status in _REDIRECTS or not wants(answer):
                return answer
            packed = headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
            return answer._replace(body=bounded(response.iter_stream(), most, packed=packed))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()
