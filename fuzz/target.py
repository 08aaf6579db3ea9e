"""What each part of the product hands to the fuzzer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hypothesis.strategies import SearchStrategy


class Target(NamedTuple):
    cases: SearchStrategy[Any]
    check: Callable[[Any], object]
    """It may raise `SourError`, which is a refusal. Anything else is a finding."""
    at_end: Callable[[], object] = lambda: None
    """Checks the library that the cases leave."""
