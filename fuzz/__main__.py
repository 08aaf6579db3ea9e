"""python -m fuzz [TARGET...] [--seconds N] [--seed N]"""

import argparse
import contextlib
import faulthandler
import logging
import os
import tempfile
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

import hypothesis

import tests.robot.fence.sitecustomize  # noqa: F401
from fuzz import files, messages, urls
from sour import SourError

TARGETS = {
    "frames": messages.frames,
    "queries": messages.queries,
    "readers": files.readers,
    "imports": files.imports,
    "urls": urls.urls,
}
_SLOW_SECONDS = 5
_HUNG_SECONDS = 120


class Findings(logging.Handler):
    """One for each place in the code. What background work logs as a failure counts too."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.found: dict[str, tuple[str, str]] = {}
        self.case: object = None

    def note(self, place: str, detail: str) -> None:
        case = repr(self.case)
        if place not in self.found or len(case) < len(self.found[place][0]):
            self.found[place] = case, detail

    def emit(self, record: logging.LogRecord) -> None:
        self.note(record.getMessage(), "In the background, at or before this case.")

    @contextlib.contextmanager
    def watching(self, case: object) -> Iterator[None]:
        self.case, start = case, time.process_time()
        faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            if not isinstance(error, SourError) or error.code in ("internal", "storage"):
                frame = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
                self.note(place, "".join(traceback.format_exception(error, limit=-4)))
        finally:
            faulthandler.cancel_dump_traceback_later()
        if time.process_time() - start > _SLOW_SECONDS:
            self.note("slow", f"It took over {_SLOW_SECONDS} seconds of processor time.")


def run(name: str, findings: Findings, seconds: float, seed: int) -> int:
    """Returns how many cases there was time for."""
    count = 0
    with tempfile.TemporaryDirectory() as folder, TARGETS[name](Path(folder)) as target:
        cases, check, at_end = target
        deadline = time.monotonic() + seconds

        @hypothesis.settings(
            max_examples=50,
            deadline=None,
            database=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(cases)
        def batch(case: object) -> None:
            nonlocal count
            if not count or time.monotonic() < deadline:
                count += 1
                with findings.watching(case):
                    check(case)

        while not count or time.monotonic() < deadline:
            hypothesis.seed(f"{seed} {count}")(batch)()
        with findings.watching("all of them together"):
            at_end()
    return count


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=60, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    options, findings = parser.parse_args(), Findings()
    if unknown := set(options.targets).difference(TARGETS):
        parser.error(f"{unknown.pop()} is none of {', '.join(TARGETS)}")
    logging.getLogger().addHandler(findings)
    with tempfile.TemporaryDirectory() as fence:
        os.environ["SOUR_TEST_FENCE"] = fence  # With no port in it, nothing can be fetched.
        for name in options.targets or TARGETS:
            print(f"{name}: {run(name, findings, options.seconds, options.seed):,} cases")
    for place, (case, detail) in findings.found.items():
        print(f"\n{place}\n{case[:1500]}\n{detail[-1500:]}")
    return len(findings.found) > 0


if __name__ == "__main__":
    raise SystemExit(main())
