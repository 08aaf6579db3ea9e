"""Gives the system back the memory that work has freed, once the daemon is quiet."""

import asyncio
import ctypes
import sys
from collections.abc import Callable

_QUIET_SECONDS = 3


def _give_back() -> None:
    """Only glibc holds on to freed memory until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Tidier:
    """It has a timer only while there is work, and for a moment afterwards."""

    def __init__(self, is_busy: Callable[[], bool]) -> None:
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
            _give_back()
