"""Has the library let go of the memory that its work took, once the daemon is quiet."""

import asyncio
import time
from collections.abc import Callable

_QUIET_SECONDS = 3
_QUIET_WORK_SECONDS = 0.05
"""Of processor time. Nothing else tells that tantivy's threads are still merging."""


class Tidier:
    """It has a timer only while there is work, and for a moment afterwards."""

    def __init__(self, is_busy: Callable[[], bool], relax: Callable[[], object]) -> None:
        self._relax = relax
        self._is_busy = is_busy
        self._stirred = self._watching = False

    def stir(self) -> None:
        """Something has happened."""
        self._stirred = True
        if not self._watching:
            self._watch()

    def _watch(self) -> None:
        self._stirred, self._watching = False, True
        asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._look, time.process_time())

    def _look(self, worked: float) -> None:
        if self._stirred or self._is_busy() or time.process_time() > worked + _QUIET_WORK_SECONDS:
            self._watch()
        else:
            self._watching = False
            self._relax()
