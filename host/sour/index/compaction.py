"""Has `merger` make the next generation of the text index out of the present one."""

import contextlib
import math
import shutil
import subprocess
import sys

from sour.index.generation import Generation, new_folder
from sour.index.segments import LIST, TERMS, files_of, segments_in
from sour.model.disk import size_of

LEAST_PAGES = 300
"""Fewer are indexed again in the time that a process takes to start."""
LEAST_TO_GATHER = 17_000
"""tantivy keeps a segment of this size out of the merges of small ones."""

_STRAYS_BY_ROOT = 5


def is_scattered(live: Generation) -> bool:
    """Whether many pages lie outside the largest segment.

    Each segment costs a search time, and every few commits tantivy writes all the small ones again.
    At this many, that has cost about as much as writing the whole index once.
    """
    if live.size < LEAST_TO_GATHER:
        return False
    sizes = [segment.max_doc for segment in segments_in(live.folder)]
    return sum(sizes) - max(sizes) > _STRAYS_BY_ROOT * math.sqrt(live.size)


def is_worthwhile(live: Generation) -> bool:
    """It takes the room of two more copies, and must leave some for the library."""
    size = size_of(live.folder.iterdir())
    return live.size >= LEAST_PAGES and shutil.disk_usage(live.folder).free > 3 * size


class Compaction:
    """`live` must hold nothing of the first `erasures` things forgotten, but as deleted entries."""

    def __init__(self, live: Generation, erasures: int) -> None:
        self.erasures = erasures
        self._library, self._change = live.library, live.saved
        self._folder = new_folder(live.folder.parent)
        self._process: subprocess.Popen[bytes] | None = None
        with contextlib.suppress(OSError):  # It then has no result.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sour.index.merger", live.folder, self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def _end(self) -> None:
        if self._process:
            with self._process:
                self._process.kill()

    def result(self) -> Generation | None:
        """Once it has ended. None if it failed."""
        self._end()
        if not self._process or self._process.returncode:
            self.cancel()
            return None
        folder = self._folder
        kept = {folder / LIST, folder / TERMS, *files_of(segments_in(folder), folder)}
        for path in {*folder.glob("[!.]*")} - kept:
            path.unlink()
        return Generation.begin(folder, self._library, self.erasures, self._change)

    def cancel(self) -> None:
        self._end()
        if self._folder.exists():
            shutil.rmtree(self._folder)
