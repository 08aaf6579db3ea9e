"""The file in which a running daemon says where it listens."""

from pathlib import Path

import msgspec

from sour.model.home import Home


class Address(msgspec.Struct):
    version: str
    pid: int
    socket: str = ""
    port: int = 0
    """Used, with the token, where there are no Unix sockets."""
    token: str = ""


def address_file(home: Home) -> Path:
    return home.run / "daemon.json"


def lock_file(home: Home) -> Path:
    """Held by the daemon for as long as it lives."""
    return home.run / "daemon.lock"


def start_lock_file(home: Home) -> Path:
    """Held by whoever starts a daemon, or must keep one from starting."""
    return home.run / "start.lock"


def read_address(home: Home) -> Address | None:
    try:
        return msgspec.json.decode(address_file(home).read_bytes(), type=Address)
    except (OSError, msgspec.DecodeError):
        return None
