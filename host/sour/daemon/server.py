"""Serves a library until it is told to stop, or has had no client for a while."""

import asyncio
import contextlib
import gc
import signal
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection

from sour.daemon.browsers import Browsers
from sour.daemon.listening import listening
from sour.daemon.session import Session, Shared
from sour.daemon.tidying import Tidier
from sour.model.home import Home
from sour.service.library import Library
from sour_schema.messages import Message, OpenTabs, Tab
from sour_schema.requests import Capture


class _IdleTimer:
    def __init__(self, shared: Shared, seconds: float) -> None:
        self._shared = shared
        self._seconds = seconds
        self._clients = 0
        self._timer = self._start()

    def _start(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(self._seconds, self._ring)

    def _ring(self) -> None:
        if self._shared.library.busy and self._shared.library.home.run.exists():
            self._timer = self._start()
        else:
            self._shared.stopping.set()

    async def serve(self, connection: ServerConnection) -> None:
        self._clients += 1
        self._timer.cancel()
        try:
            await Session(connection, self._shared).run()
        finally:
            self._clients -= 1
            if not self._clients:
                self._timer = self._start()


async def serve(home: Home, idle_seconds: float, on_ready: Callable[[], None]) -> None:
    loop, browsers, stopping = asyncio.get_running_loop(), Browsers(), asyncio.Event()
    with contextlib.suppress(NotImplementedError):
        loop.add_signal_handler(signal.SIGTERM, stopping.set)

    tidier = Tidier(lambda: library.busy, lambda: loop.run_in_executor(None, library.relax))

    def announce(message: Message) -> None:
        loop.call_soon_threadsafe(tidier.stir)
        loop.call_soon_threadsafe(browsers.announce, message)

    async def open_tabs(title: str, tabs: list[Tab]) -> str:
        browser = await browsers.in_front()
        await browser.open_tabs(OpenTabs(0, title, tabs))
        return browser.name

    async def read_page(url: str) -> Capture:
        return await (await browsers.in_front()).read_page(url)

    with contextlib.closing(Library(home, announce)) as library:
        library.browsers = browsers.names
        library.open_tabs = lambda *group: asyncio.run_coroutine_threadsafe(
            open_tabs(*group), loop
        ).result()
        library.read_in_browser = lambda url: asyncio.run_coroutine_threadsafe(
            read_page(url), loop
        ).result()
        # What is loaded by now stays for good, and going through it would stall a view for 40 ms.
        gc.freeze()
        gc.enable()
        shared = Shared(library, browsers, stopping, tidier)
        with shared.questions, shared.slow_work:
            async with listening(home, _IdleTimer(shared, idle_seconds).serve):
                on_ready()
                await stopping.wait()
                await asyncio.to_thread(library.stop_working)
