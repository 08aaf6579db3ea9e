"""Keeps a Python process from every connection but those to the servers that a test started.

With this folder on PYTHONPATH it also holds in the daemon. SOUR_TEST_FENCE names a folder with a
file for each open port; each refusal is added to `refused` there.
"""

import os
import sys
from pathlib import Path


def _stands_for_a_unix_socket(caller):
    """On Windows, asyncio's socket pair and the link to the daemon are on loopback."""
    return (
        "socketpair" in caller.f_code.co_name or caller.f_globals["__name__"] == "sour.client.link"
    )


def _watch(event, arguments):
    if event not in ("socket.connect", "socket.getaddrinfo"):
        return
    if not (fence := os.environ.get("SOUR_TEST_FENCE")):
        return
    if sys.platform == "win32" and _stands_for_a_unix_socket(sys._getframe(1)):
        return
    if event == "socket.getaddrinfo":
        target = arguments[0]
        allowed = target in ("127.0.0.1", "localhost")
    else:
        target = arguments[1]
        is_unix = not isinstance(target, tuple)
        allowed = is_unix or (target[0] == "127.0.0.1" and Path(fence, str(target[1])).exists())
    if not allowed:
        with Path(fence, "refused").open("a", encoding="utf-8") as refused:
            print(target, file=refused)
        raise OSError(f"{target} is outside the test's fence")


sys.addaudithook(_watch)
