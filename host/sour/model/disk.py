"""Measures files that other work may be replacing."""

import contextlib
from collections.abc import Iterable
from pathlib import Path


def size_of(paths: Iterable[Path]) -> int:
    total = 0
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            total += path.stat().st_size if path.is_file() else 0
    return total
