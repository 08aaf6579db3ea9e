"""The connected browsers, and the daemon's side as their client."""

import asyncio
import contextlib
import itertools
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from sour.model.errors import SourError
from sour.version import __version__, parse_version
from sour_schema.messages import Failure, LibraryChanged, Message, OpenTabs, ReadPage, Reply
from sour_schema.requests import Capture

_RECONNECT_SECONDS = 5
"""An open browser finds a daemon that has just started within this time."""
_OPENING_SECONDS = 180
_GATHERING_SECONDS = 0.15
"""Three indexes take in a new page within this time, and views are drawn again once for all."""


def check_version(extension: str) -> None:
    theirs, ours = parse_version(extension)[:2], parse_version(__version__)[:2]
    versions = f"The extension is version {extension} and the host is {__version__}."
    if theirs < ours:
        advice = "Update the extension: run `sour setup`, then reload it in the browser."
        raise SourError("update_extension", f"{versions} {advice}")
    if theirs > ours:
        advice = "Update the host: install the newer SOUR, then run `sour setup`."
        raise SourError("update_host", f"{versions} {advice}")


class Browser:
    def __init__(self, name: str, post: Callable[[Message], None]) -> None:
        self.name = name
        self.post = post
        self._ids = itertools.count(1)
        self._waiting: dict[int | None, asyncio.Future[Reply | Failure]] = {}

    def answered(self, answer: Reply | Failure) -> None:
        waiting = self._waiting.get(answer.id)
        if waiting and not waiting.done():
            waiting.set_result(answer)

    def gone(self) -> None:
        for number in self._waiting:
            self.answered(
                Failure(number, "no_browser", "The browser closed. Open it and try again.")
            )

    async def _ask(self, order: OpenTabs | ReadPage) -> Reply:
        number = next(self._ids)
        waiting = self._waiting[number] = asyncio.get_running_loop().create_future()
        self.post(replace(order, id=number))
        try:
            answer: Reply | Failure = await asyncio.wait_for(waiting, _OPENING_SECONDS)
        except TimeoutError as error:
            raise SourError("no_browser", "The browser did not answer. Restart it.") from error
        finally:
            del self._waiting[number]
        if isinstance(answer, Failure):
            raise SourError(answer.code, answer.message)
        return answer

    async def open_tabs(self, order: OpenTabs) -> None:
        await self._ask(order)

    async def read_page(self, url: str) -> Capture:
        return msgspec.json.decode((await self._ask(ReadPage(0, url))).result, type=Capture)


class Browsers:
    def __init__(self) -> None:
        self._by_focus: list[Browser] = []
        self._arrived = asyncio.Event()
        self._gathering = False
        self._patient_until = asyncio.get_running_loop().time() + _RECONNECT_SECONDS

    def names(self) -> list[str]:
        return [browser.name for browser in self._by_focus]

    def bring_to_front(self, browser: Browser) -> None:
        self._by_focus = [*(other for other in self._by_focus if other is not browser), browser]
        self._arrived.set()

    def remove(self, browser: Browser) -> None:
        self._by_focus = [other for other in self._by_focus if other is not browser]
        browser.gone()

    def _tell_all(self, message: Message) -> None:
        for browser in self._by_focus:
            browser.post(message)

    def _tell_of_changes(self) -> None:
        self._gathering = False
        self._tell_all(LibraryChanged())

    def announce(self, message: Message) -> None:
        if message != LibraryChanged():
            self._tell_all(message)
        elif not self._gathering:
            self._gathering = True
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._tell_of_changes)

    async def in_front(self) -> Browser:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(self._patient_until):
                await self._arrived.wait()
        if not self._by_focus:
            raise SourError(
                "no_browser",
                "No browser is connected. Open one that has the extension, or run `sour start`.",
            )
        return self._by_focus[-1]
