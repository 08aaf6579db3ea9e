"""Times calls. It imports nothing outside the standard library, so that peers can use it too."""

import statistics
import time
from collections.abc import Callable, Iterable


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentiles(times: list[float]) -> tuple[float, float]:
    """p50 and p95, in milliseconds."""
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return 1000 * cuts[9], 1000 * cuts[18]


def latencies(ask: Callable[[str], object], inputs: Iterable[str]) -> tuple[float, float]:
    return percentiles([seconds(lambda text=text: ask(text)) for text in inputs])
