"""Ends the processes that a driver started."""

import contextlib
from collections.abc import Iterable

import psutil

from e2e.driver.waiting import until


def _is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def runs(process: psutil.Process, module: str) -> bool:
    with contextlib.suppress(psutil.Error):
        return any(word.startswith(module) for word in process.cmdline())
    return False


def browser_family(browser: psutil.Process) -> list[psutil.Process]:
    """A browser, its helpers and its relay, but not a daemon that the relay started."""
    with contextlib.suppress(psutil.NoSuchProcess):
        if not runs(browser, "sour.daemon"):
            return [browser, *(p for child in browser.children() for p in browser_family(child))]
    return []


def kill(processes: Iterable[psutil.Process]) -> None:
    doomed = list(processes)
    for process in doomed:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    until(lambda: not any(map(_is_alive, doomed)))
