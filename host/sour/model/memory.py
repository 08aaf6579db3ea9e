"""Makes glibc give freed memory back. Other systems do so unasked."""

import ctypes
import sys

_M_ARENA_MAX = -8


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def keep_one_heap() -> None:
    """Call it before threads start. Each would get a heap whose free end cannot be given back."""
    _call("mallopt", _M_ARENA_MAX, 1)


def give_back() -> None:
    _call("malloc_trim", 0)
