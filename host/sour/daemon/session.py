"""One client's connection: takes each message to the service, and its answer back."""

import asyncio
import contextlib
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from sour.daemon.browsers import Browser, Browsers, check_version
from sour.daemon.decoding import Refusal, decode
from sour.daemon.tidying import Tidier
from sour.model.errors import SourError
from sour.model.logs import log_failure
from sour.service.handlers import HANDLERS, is_question
from sour.service.library import Library
from sour.service.replaying import order_for
from sour.store.database import storage_error
from sour.version import __version__
from sour.views.rendering import compile_first_views
from sour_schema import requests, results
from sour_schema.limits import MAX_CAPTURES_A_MINUTE, MAX_MESSAGE_BYTES
from sour_schema.messages import Failure, Message, Progress, Reply
from sour_schema.replay import Replay, Replayed

T = TypeVar("T")
_MOST_BYTES_WAITING = 3 * MAX_MESSAGE_BYTES
_PROGRESS_SECONDS = 0.1


@dataclass
class Shared:
    """What all sessions use. Questions have threads of their own, so they wait on nothing slow."""

    library: Library
    browsers: Browsers
    stopping: asyncio.Event
    tidier: Tidier
    questions: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(4))
    slow_work: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(16))


def _reply(request: requests.Request[Any], result: object) -> Reply:
    return Reply(request.id, msgspec.Raw(msgspec.json.encode(result)))


class Session:
    def __init__(self, connection: ServerConnection, shared: Shared) -> None:
        self._connection = connection
        self._shared = shared
        self._library = shared.library
        self._loop = asyncio.get_running_loop()
        self._browser: Browser | None = None
        self._mismatch: SourError | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_order = asyncio.Lock()
        self._captures: deque[float] = deque(maxlen=MAX_CAPTURES_A_MINUTE)
        self._bytes_waiting = 0
        self._closed = False

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _post(self, message: Message) -> None:
        """Unlike `send`, `broadcast` needs no task, and minds no closed connection."""
        broadcast([self._connection], msgspec.json.encode(message))
        self._shared.tidier.stir()

    async def _slowly(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._loop.run_in_executor(self._shared.slow_work, work, *arguments)

    def _greet(self, hello: requests.Hello) -> results.Welcome:
        self._mismatch = None
        try:
            check_version(hello.version)
        except SourError as error:
            self._mismatch = error
            raise
        self._browser = self._browser or Browser(hello.browser, self._post)
        self._shared.browsers.bring_to_front(self._browser)
        self._shared.slow_work.submit(self._library.reader.warm_up)
        self._shared.slow_work.submit(compile_first_views)
        return results.Welcome(__version__, self._library.answer(requests.GetRules()))

    def _admit_capture(self) -> None:
        now = time.monotonic()
        too_fast = len(self._captures) == MAX_CAPTURES_A_MINUTE and now - self._captures[0] < 60
        if too_fast or self._bytes_waiting > _MOST_BYTES_WAITING:
            raise SourError("busy", "Pages are arriving too fast. Send this one again later.")
        self._captures.append(now)

    async def _task(self, request: requests.Request[Any]) -> object:
        last_report = 0.0

        def report(fraction: float) -> None:
            nonlocal last_report
            if self._closed or self._shared.stopping.is_set():
                raise SourError("unavailable", "The work was stopped. Run it again to go on.")
            if time.monotonic() > last_report + _PROGRESS_SECONDS:
                last_report = time.monotonic()
                self._loop.call_soon_threadsafe(self._post, Progress(request.id, fraction))

        return await self._slowly(self._library.answer, request, report)

    async def _replay(self, request: Replay) -> Replayed:
        order = await self._slowly(order_for, self._library, request)
        browser = self._browser or await self._shared.browsers.in_front()
        await browser.open_tabs(order)
        return Replayed(len(order.tabs), browser.name)

    async def _result(self, request: requests.Request[Any]) -> object:
        match request:
            case requests.Hello():
                return self._greet(request)
            case _ if self._mismatch:
                raise SourError(self._mismatch.code, self._mismatch.message)
            case requests.Focus():
                if self._browser:
                    self._shared.browsers.bring_to_front(self._browser)
                return None
            case requests.Stop():
                self._shared.stopping.set()
                return None
            case requests.GetStatus():  # Answered even while questions wait for a rebuild.
                return await self._slowly(self._library.status)
            case Replay():
                return await self._replay(request)
            case requests.Capture():
                self._admit_capture()
        pace, function = HANDLERS[type(request)]
        if pace == "task":
            return await self._task(request)
        if pace == "question":
            async with self._in_order:
                pass  # It waits for the changes before it, and holds up none after it.
            return await self._slowly(function, self._library, request)
        async with self._in_order:
            result = await self._slowly(function, self._library, request)
        if isinstance(request, requests.Forget) and request.wait and not request.count_only:
            await self._slowly(self._library.wait_until_erased)
        return result

    def _explained(self, error: BaseException) -> SourError:
        if isinstance(error, SourError):
            return error
        log_failure("a request", error)
        home = self._library.home
        if isinstance(error, sqlite3.Error | OSError):
            return storage_error(error, home.database)
        return SourError(
            "internal", f"SOUR failed ({type(error).__name__}). Please report it, with {home.log}."
        )

    def _failure(self, request: requests.Request[Any], error: BaseException) -> Failure:
        failure = self._explained(error)
        return Failure(request.id, failure.code, failure.message)

    def _answer_question(self, request: requests.Request[Any]) -> None:
        """On a thread. A task and its futures would cost a search more than its socket does."""
        answer: Message
        try:
            answer = _reply(request, self._library.answer(request))
        except BaseException as error:
            answer = self._failure(request, error)
        self._loop.call_soon_threadsafe(self._post, answer)

    async def _answer(self, request: requests.Request[Any], size: int) -> None:
        self._bytes_waiting += size
        answer: Message
        try:
            answer = _reply(request, await self._result(request))
        except asyncio.CancelledError:
            raise
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            answer = self._failure(request, error)
        self._bytes_waiting -= size
        self._post(answer)

    def _receive(self, data: bytes | str) -> None:
        try:
            message = decode(data)
        except Refusal as refusal:
            self._post(refusal.answer)
            return
        if not isinstance(message, requests.Request):
            if self._browser:
                self._browser.answered(message)
        elif is_question(message) and not self._mismatch:
            self._shared.questions.submit(self._answer_question, message)
        else:
            self._spawn(self._answer(message, len(data)))

    async def run(self) -> None:
        """A capture that has arrived is stored even if its browser closes first."""
        with contextlib.suppress(ConnectionClosed):
            async for data in self._connection:
                self._receive(data)
        self._closed = True
        if self._browser:
            self._shared.browsers.remove(self._browser)
        await asyncio.gather(*self._tasks)
