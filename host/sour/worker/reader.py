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

    def _attempt(self, content: Content) -> Reading | None:
        """The reading, or None if the worker died of the page.

        A worker that someone else killed says nothing about the page, so that is an error.
        """
        process = self._running()
        assert process.stdin and process.stdout
        timer = threading.Timer(_WALL_SECONDS, process.terminate)
        timer.start()
        try:
            with contextlib.suppress(OSError):
                send(process.stdin, msgspec.msgpack.encode(content))
            if answer := receive(process.stdout):
                return msgspec.msgpack.decode(answer, type=Reading)
            timed_out = timer.finished.is_set() or not timer.is_alive()
        finally:
            timer.cancel()
        if process.wait() in (-9, -15) and not timed_out:
            raise SourError("busy", "The page reader was stopped. Send the page again.")
        return None

    def read(self, content: Content) -> Reading:
        """A page that outruns the deadline or the memory cap is cut down to its beginning."""
        with self._turn:
            reading = self._attempt(content)
            if reading is None:
                start = replace(
                    content, frames=[], html=content.html and first_tags(content.html, _SAFE_TAGS)
                )
                start.markdown = False
                start.text = content.text and content.text[: 10 * _SAFE_TAGS]
                reading = (
                    None if content.pdf or content.rdf else self._attempt(start)
                ) or Reading()
                reading.cut_short = True
            return reading

    def warm_up(self) -> None:
        with self._turn:
            self._running()

    def close(self) -> None:
        with self._turn:
            self._end()
