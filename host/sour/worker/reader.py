"""The daemon's handle on one worker process."""

import contextlib
import subprocess
import sys
import threading

import msgspec
from msgspec.structs import replace

from sour.conceptualize.reading import Content
from sour.model.dom import first_tags
from sour.model.errors import SourError
from sour.model.objects import Reading
from sour.worker.pipe import receive, send

_WALL_SECONDS = 20
"""For a worker that hangs without using the processor, and for systems with no processor timer."""
_SAFE_TAGS = 5_000
"""So little markup parses quickly however it is nested."""


class Reader:
    def __init__(self, *, in_background: bool = False) -> None:
        self._arguments = ["--background"] * in_background
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._end()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sour.worker", *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        return self._process

    def _end(self) -> None:
        if self._process:
            self._process.kill()
            with contextlib.suppress(OSError), self._process:
                self._process = None

    def _attempt(self, contents: list[Content]) -> list[Reading] | None:
        """The readings, or None if the worker died of a page.

        A worker that someone else killed says nothing about the page, so that is an error.
        """
        process = self._running()
        assert process.stdin and process.stdout
        timer = threading.Timer(_WALL_SECONDS, process.terminate)
        timer.start()
        try:
            with contextlib.suppress(OSError):
                send(process.stdin, msgspec.msgpack.encode(contents))
            if answer := receive(process.stdout):
                return msgspec.msgpack.decode(answer, type=list[Reading])
            timed_out = timer.finished.is_set() or not timer.is_alive()
        finally:
            timer.cancel()
        if process.wait() in (-9, -15) and not timed_out:
            raise SourError("busy", "The page reader was stopped. Send the page again.")
        return None

    def _read_beginning(self, content: Content) -> Reading:
        html = content.html and first_tags(content.html, _SAFE_TAGS)
        text = content.text and content.text[: 10 * _SAFE_TAGS]
        start = replace(content, frames=[], html=html, text=text, markdown=False)
        readings = None if content.pdf or content.rdf else self._attempt([start])
        return replace(readings[0] if readings else Reading(), cut_short=True)

    def read(self, content: Content) -> Reading:
        """A page that outruns the deadline or the memory cap is cut down to its beginning."""
        with self._turn:
            readings = self._attempt([content])
            return readings[0] if readings else self._read_beginning(content)

    def read_together(self, contents: list[Content]) -> list[Reading] | None:
        """In one exchange. None if the worker died; `read` then tells the pages apart."""
        with self._turn, contextlib.suppress(SourError):
            return self._attempt(contents)
        return None

    def warm_up(self) -> None:
        with self._turn:
            self._running()

    def close(self) -> None:
        with self._turn:
            self._end()
