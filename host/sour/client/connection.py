"""Asks the daemon one thing at a time."""

import contextlib
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

from sour.client.launch import open_link
from sour.client.link import Link
from sour.model.errors import SourError
from sour.model.home import Home
from sour_schema.limits import MAX_MESSAGE_BYTES
from sour_schema.messages import Failure, Progress, Reply
from sour_schema.requests import Request, result_type

R = TypeVar("R")
OnProgress = Callable[[float], object]
_ANSWERS: msgspec.json.Decoder[Reply | Failure | Progress] = msgspec.json.Decoder(
    Reply | Failure | Progress
)


@cache
def _results(kind: type[Request[Any]]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(result_type(kind))


class Connection:
    def __init__(self, home: Home, *, start: bool) -> None:
        self.home = home
        self._start = start
        self._link: Link | None = open_link(home, start=start)
        self._turn = threading.Lock()

    def _send(self, message: bytes) -> Link:
        """Send on the open link, or on a new one if the daemon has gone since the last call."""
        if self._link and not self._link.was_closed():
            with contextlib.suppress(OSError):
                self._link.send(message)
                return self._link
        self.close()
        self._link = open_link(self.home, start=self._start)
        self._link.send(message)
        return self._link

    def _exchange(self, message: bytes, on_progress: OnProgress | None) -> Reply | Failure:
        try:
            link = self._send(message)
            while True:
                answer = _ANSWERS.decode(link.receive())
                if not isinstance(answer, Progress):
                    return answer
                if on_progress:
                    on_progress(answer.fraction)
        except BaseException:
            self.close()  # Or the next call would read this one's answer.
            raise

    def call(self, request: Request[R], on_progress: OnProgress | None = None) -> R:
        try:
            message = msgspec.json.encode(request)
        except UnicodeEncodeError as error:
            raise SourError("bad_input", "The input is not valid Unicode. Use UTF-8.") from error
        if len(message) > MAX_MESSAGE_BYTES:
            raise SourError.too_large()
        try:
            with self._turn:
                answer = self._exchange(message, on_progress)
        except OSError as error:
            raise SourError(
                "unavailable", "The daemon stopped before it answered. Try again."
            ) from error
        if isinstance(answer, Failure):
            raise SourError(answer.code, answer.message)
        return cast(R, _results(type(request)).decode(answer.result))

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._link = None
