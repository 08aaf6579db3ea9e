"""Starts, replaces and stops the daemon."""

import contextlib
import sys

import msgspec

from sour.client.link import Link
from sour.model.address import lock_file, read_address, start_lock_file
from sour.model.errors import SourError
from sour.model.home import Home
from sour.version import __version__, parse_version
from sour_schema.messages import Failure
from sour_schema.requests import Stop

_STOP_SECONDS = 60


def _current_link(home: Home) -> Link | None:
    """A link to the running daemon, unless there is none or it is of an older release."""
    address = read_address(home)
    if not address or parse_version(address.version) < parse_version(__version__):
        return None
    # Any program may have taken a dead daemon's port, and Windows takes seconds to refuse one.
    if address.port and not is_running(home):
        return None
    with contextlib.suppress(OSError):
        return Link(address)
    return None


def _lock_is_free(home: Home, seconds: float) -> bool:
    import filelock  # Slow to import, and not needed to reach a daemon that runs.

    try:
        with filelock.FileLock(lock_file(home), timeout=seconds, mode=0o600):
            return True
    except filelock.Timeout:
        return False


def is_running(home: Home) -> bool:
    return home.run.is_dir() and not _lock_is_free(home, 0)


def stop_daemon(home: Home) -> bool:
    """Stop the daemon and wait until it has gone. False if none ran."""
    import time

    address = read_address(home)
    if not address or not is_running(home):
        return False
    with contextlib.suppress(OSError), contextlib.closing(Link(address)) as link:
        link.send(msgspec.json.encode(Stop()))
        link.receive()
    deadline = time.monotonic() + _STOP_SECONDS
    # A browser may start the next daemon at once, so the lock alone does not tell.
    while not _lock_is_free(home, 0.05) and read_address(home) in (None, address):
        if time.monotonic() > deadline:
            raise SourError("unavailable", f"The daemon did not stop. End process {address.pid}.")
    return True


def _spawn(home: Home) -> None:
    """Start a daemon that outlives this process, and wait for its word that it listens."""
    import subprocess
    import threading

    def start(flags: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "sour.daemon", home.root],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=home.root.anchor,
            start_new_session=True,
            creationflags=flags,
        )

    if sys.platform == "win32":
        try:
            # Firefox ends a native host's children unless they leave its job.
            daemon = start(subprocess.CREATE_NO_WINDOW | subprocess.CREATE_BREAKAWAY_FROM_JOB)
        except PermissionError:  # Some jobs forbid leaving.
            daemon = start(subprocess.CREATE_NO_WINDOW)
    else:
        daemon = start(0)
    threading.Thread(target=daemon.wait, daemon=True).start()
    assert daemon.stdout
    with daemon.stdout:
        word = daemon.stdout.readline().strip()
    if word.startswith(b"{"):
        failure = msgspec.json.decode(word, type=Failure)
        raise SourError(failure.code, failure.message)


def open_link(home: Home, *, start: bool = True) -> Link:
    if link := _current_link(home):
        return link
    if not start:
        raise SourError("unavailable", "The daemon is not running. Run `sour status` to start it.")
    import filelock

    home.create()
    with filelock.FileLock(start_lock_file(home), mode=0o600):
        if link := _current_link(home):
            return link
        stop_daemon(home)
        _spawn(home)
        if link := _current_link(home):
            return link
    raise SourError("unavailable", f"The daemon did not start. Its log is {home.log}.")
