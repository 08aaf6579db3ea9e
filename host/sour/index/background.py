"""A thread that works until it has caught up, then sleeps until it is woken."""

import re
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from sour.model.errors import SourError
from sour.model.logs import log_failure

_FIRST_RETRY_SECONDS = 0.25
_LONGEST_RETRY_SECONDS = 30.0
_FAILURES_TO_WARN = 3
"""Recovery gets its chance before anyone is told."""
_PASSING = re.compile(
    "disk is full|disk I/O|No space|not enough space|[Qq]uota|too large|killed"
    "|Too many open files|Cannot allocate|used by another process|Access is denied"
)
"""tantivy's errors are all ValueError, so only their words tell a full disk from damage."""


def is_passing(error: BaseException) -> bool:
    """Whether the fault is the machine's, and not in the files."""
    return bool(_PASSING.search(str(error)))


class Background(ABC):
    longest_sleep: float | None = None
    """Seconds after which it looks for work though nothing woke it."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._woken = threading.Event()
        self._stepped = threading.Condition()
        self._stopping = self._may_relax = False
        self._failures = self._waiters = 0
        self._damaged = False
        self._way_until = 0.0
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._erased = sys.maxsize
        """How many erasures it has carried out. Work that keeps files of pages sets it."""
        self.busy = True

    @abstractmethod
    def step(self) -> bool:
        """Do a little work. True if there is more."""

    def recover(self, *, damaged: bool) -> None:  # noqa: B027 - optional
        """Prepare for another try. Files are `damaged` unless the fault was a passing one."""

    def relax(self) -> None:  # noqa: B027 - optional
        """Let go of caches. Its own thread calls it, when nothing has happened for a while."""

    def has_erased(self, count: int) -> bool:
        """Whether its files hold nothing of the first `count` things forgotten."""
        return self._erased >= count

    def close(self) -> None:  # noqa: B027 - optional
        """Let go of files, once every thread has stopped."""

    @property
    def warning(self) -> str | None:
        if self._failures < _FAILURES_TO_WARN:
            return None
        return f"The {self._name} cannot be written. The disk may be full; nothing stored is lost."

    def _try_step(self) -> float | None:
        """How long to sleep afterwards, if not until woken."""
        try:
            if self._failures:
                self.recover(damaged=self._damaged)
            self.busy = self.step()
            if self._may_relax and not self.busy:
                self._may_relax = False
                if not self._waiters:
                    self.relax()
        except BaseException as error:  # A panic in a Rust library is not an Exception.
            log_failure(self._name, error)
            self._failures += 1
            self._damaged = not is_passing(error)
            return min(
                _FIRST_RETRY_SECONDS * 2.0 ** min(self._failures - 1, 9), _LONGEST_RETRY_SECONDS
            )
        self._failures = 0
        return 0 if self.busy else self.longest_sleep

    def _run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            pause = self._try_step()
            with self._stepped:
                self._stepped.notify_all()
            self._woken.wait(pause)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def wait_until(self, done: Callable[[], object], seconds: float | None = None) -> bool:
        """False if the time ran out. Raises if the work cannot go on."""
        if done():
            return True
        with self._stepped:
            failures = max(self._failures, _FAILURES_TO_WARN - 1)
            self._waiters += 1
            self.wake()
            self._stepped.wait_for(
                lambda: done() or self._stopping or self._failures > failures, seconds
            )
            self._waiters -= 1
        if done():
            return True
        self.go_on()
        if warning := self.warning:
            raise SourError("storage", warning)
        return False

    def give_way(self, seconds: float) -> None:
        """Its next costly step waits that long, for something that a person is waiting for."""
        self._way_until = time.monotonic() + seconds

    def _wait_for_way(self) -> None:
        time.sleep(max(0, self._way_until - time.monotonic()))

    def go_on(self, _done: float = 0) -> None:
        """Raises once it was asked to stop. Long work takes it for its report of progress."""
        if self._stopping:
            raise SourError("unavailable", "The daemon is stopping. Try again.")

    def ask_to_relax(self) -> None:
        self._may_relax = True
        self.wake()

    def ask_to_stop(self) -> None:
        self._stopping = True
        self.wake()
        with self._stepped:
            self._stepped.notify_all()

    def stop(self) -> None:
        self.ask_to_stop()
        self._thread.join()
