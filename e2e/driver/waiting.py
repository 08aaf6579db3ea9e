"""Waits for a condition, never for a length of time."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
PATIENCE_SECONDS = 45


def until(read: Callable[[], T], accept: Callable[[T], object] = bool) -> T:
    """The first value read that is accepted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not accept(value := read()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting. The last value was {value!r:.1000}")
        time.sleep(0.04)
    return value
