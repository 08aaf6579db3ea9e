"""Asks a site for its pages as it wishes to be asked: by its robots.txt, and at its pace."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from protego import Protego

from sour.robot.fetcher import AGENT, Fetched, Fetcher
from sour.robot.network import FetchError
from sour.robot.zones import Zone

PUBLIC_DELAY = 1.0
FIRST_BACKOFF = 0.5
_TRIES = 4
_LONGEST_WAIT = 300
"""Seconds. A site that asks for more is left for another time."""
_FAILURES_TO_LEAVE = 3
"""Pages in a row, each tried in vain."""
_PASSING = {408, 429, 500, 502, 503, 504}
_ROBOTS_BYTES = 2 << 20


class Closed(FetchError):
    """The site takes no more requests in this run, and what is left of it can wait."""

    def __init__(self, site: str, cause: str) -> None:
        super().__init__("unavailable", f"{site} {cause}. Try again later.")


def _retry_after(answer: Fetched) -> float:
    said = answer.headers.get("retry-after", "").strip()
    with contextlib.suppress(ValueError, TypeError, OverflowError):
        if said.isdigit():
            return float(said)
        return (parsedate_to_datetime(said) - datetime.now(UTC)).total_seconds()
    return 0


class Site:
    """One scheme, host and port."""

    def __init__(self, name: str, fetcher: Fetcher, halt: threading.Event) -> None:
        self.name, self._fetcher, self._halt = name, fetcher, halt
        self._turn, self._introducing = threading.Lock(), threading.Lock()
        self._rules: Protego | None = None
        self._delay = self._not_before = 0.0
        self._failures = 0
        self._closed = ""

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """With a delay, one request at a time, each that long after the end of the last."""
        with self._turn if self._delay else contextlib.nullcontext():
            while not self._closed and (wait := self._not_before - time.monotonic()) > 0:
                if self._halt.wait(wait):
                    break
            if self._closed or self._halt.is_set():
                raise Closed(self.name, self._closed or "was left")
            try:
                yield
            finally:
                self._hold(self._delay)

    def _hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def get(self, ask: Callable[[], Fetched]) -> Fetched:
        """Tries again, ever later, after a failure that may pass."""
        for attempt in range(1, _TRIES + 1):
            with self.turn():
                try:
                    answer = ask()
                except FetchError as error:
                    if error.code != "unavailable":
                        raise
                    failure, wait = error, 0.0
                else:
                    if answer.status not in _PASSING:
                        self._failures = 0
                        return answer
                    said = f"{answer.url[:80]} answered with the error {answer.status}."
                    failure, wait = FetchError("unavailable", said), _retry_after(answer)
                if wait > _LONGEST_WAIT:
                    self._closed = f"asks for a pause of {wait / 60:,.0f} minutes"
                else:
                    self._hold(max(wait, FIRST_BACKOFF * 2 ** (attempt - 1) * (attempt < _TRIES)))
        self._failures += 1
        if self._failures >= _FAILURES_TO_LEAVE:
            self._closed = self._closed or "keeps failing"
        raise failure

    def rules(self, origin: Zone, delay: float | None) -> Protego:
        """A robots.txt that is missing allows all, and one that cannot be had allows nothing."""
        with self._introducing:
            if self._rules is None:
                url = f"{self.name}/robots.txt"
                try:
                    answer = self.get(
                        lambda: self._fetcher.get(url, origin, most_bytes=_ROBOTS_BYTES)
                    )
                except FetchError as error:
                    if error.code != "unavailable":
                        raise
                    cause = error.message.removesuffix(" Try again later.").removesuffix(".")
                    self._closed = self._closed or f"is down, or its robots.txt is failing: {cause}"
                    raise Closed(self.name, self._closed) from error
                text = answer.body.decode("utf-8-sig", "replace") if answer.status < 300 else ""
                rules = Protego.parse(text)
                rate = rules.request_rate(AGENT)
                self._delay = max(
                    PUBLIC_DELAY * (answer.zone == "public") if delay is None else delay,
                    min(rules.crawl_delay(AGENT) or 0, 3600),
                    min(rate.seconds / rate.requests, 3600) if rate and rate.requests else 0,
                )
                self._hold(self._delay)
                self._rules = rules
            return self._rules


class Manners:
    """Any thread may use it. `close` ends every wait and every request."""

    def __init__(self, delay: float | None) -> None:
        self.fetcher = Fetcher()
        self._delay, self._halt = delay, threading.Event()
        self._sites: dict[str, Site] = {}

    def site(self, url: str) -> Site:
        name = "{}://{}".format(*urlsplit(url)[:2])
        return self._sites.setdefault(name, Site(name, self.fetcher, self._halt))

    def allows(self, url: str, origin: Zone) -> bool:
        return bool(self.site(url).rules(origin, self._delay).can_fetch(url, AGENT))

    def sitemaps(self, url: str, origin: Zone) -> list[str]:
        site = self.site(url)
        return [*site.rules(origin, self._delay).sitemaps] or [f"{site.name}/sitemap.xml"]

    def get(
        self, url: str, origin: Zone, headers: Mapping[str, str], wants: Callable[[Fetched], bool]
    ) -> Fetched:
        """One hop, since the target of a redirect has rules of its own."""
        return self.site(url).get(
            lambda: self.fetcher.get(url, origin, headers=headers, follow=False, wants=wants)
        )

    def close(self) -> None:
        self._halt.set()
        self.fetcher.close()
