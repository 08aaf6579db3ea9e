"""Has the library let go of the memory that its work took, once the daemon is quiet."""

import asyncio
from collections.abc import Callable

_QUIET_SECONDS = 3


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
        asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._look)

    def _look(self) -> None:
        if self._stirred or self._is_busy():
            self._watch()
        else:
            self._watching = False
            self._relax()
