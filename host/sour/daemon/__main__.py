"""Starts the daemon for the folder given. Its first line of output is empty, or says why not."""

import asyncio
import contextlib
import gc
import logging
import logging.handlers
import os
import sys

import filelock
import msgspec

from sour.model.address import lock_file
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.logs import log, log_failure
from sour.model.memory import keep_one_heap
from sour.version import __version__
from sour_schema.messages import Failure

_LOCK_SECONDS = 60
_IDLE_SECONDS = 300


def _tell_starter(word: bytes = b"") -> None:
    with contextlib.suppress(OSError):  # It may have been killed meanwhile.
        os.write(1, word + b"\n")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _open_log(home: Home) -> None:
    """Only SOUR's own lines go in: a library's may quote a message."""
    handler = logging.handlers.RotatingFileHandler(home.log, maxBytes=1 << 20, backupCount=1)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)


def _run(home: Home) -> None:
    gc.disable()  # Importing makes no garbage. The server turns it on again.
    from sour.daemon.server import serve  # After the environment is set for numpy and SQLite.

    log.info("version %s starts", __version__)
    idle_seconds = float(os.environ.get("SOUR_IDLE_SECONDS", _IDLE_SECONDS))
    asyncio.run(serve(home, idle_seconds, _tell_starter))
    log.info("stopped")


def main() -> None:
    home = Home(sys.argv[1])
    os.umask(0o077)
    keep_one_heap()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"  # Or an array's unused end would take memory.
    os.environ["SQLITE_TMPDIR"] = str(home.run)  # VACUUM's scratch copy stays in the folder.
    # A search hands the interpreter over at each library call, and must soon get it back.
    sys.setswitchinterval(0.0005)
    try:
        home.create()
        with filelock.FileLock(lock_file(home), timeout=_LOCK_SECONDS, mode=0o600):
            _open_log(home)
            _run(home)
    except Exception as error:
        log_failure("the daemon", error)
        failure = (
            error
            if isinstance(error, SourError)
            else SourError("unavailable", f"The daemon cannot start ({error}). See {home.log}.")
        )
        _tell_starter(msgspec.json.encode(Failure(None, failure.code, failure.message)))
        sys.exit(1)


if __name__ == "__main__":
    main()
