"""A blocking websocket to the daemon, which sends each message as one binary frame.

The websockets library takes longer to import than all the rest of `sour search`, so this end of
RFC 6455 is written out.
"""

import binascii
import os
import select
import socket
import sys
import threading

from sour.model.address import Address

_HANDSHAKE_SECONDS = 30
_HANDSHAKE = (
    "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\nAuthorization: Bearer {token}\r\n\r\n"
)
_BINARY = 0x82
_MASKED = 0x80
_MASK = bytes(4)
"""It changes nothing. Masks protect proxies, and none lies between two local processes."""
_LENGTH_BYTES = {126: 2, 127: 8}


def _header(length: int) -> bytes:
    mark = length if length < 126 else 126 if length < 1 << 16 else 127
    rest = length.to_bytes(_LENGTH_BYTES[mark]) if mark in _LENGTH_BYTES else b""
    return bytes((_BINARY, _MASKED | mark)) + rest + _MASK


def _gone() -> OSError:
    return ConnectionResetError("the daemon closed the connection")


class Link:
    """One thread may send while another receives. Both raise OSError once the daemon has gone."""

    def __init__(self, address: Address) -> None:
        family = socket.AF_INET
        if sys.platform != "win32" and not address.port:
            family = socket.AF_UNIX
        self._sending = threading.Lock()
        self._socket = socket.socket(family)
        self._incoming = self._socket.makefile("rb", 1 << 16)
        try:
            self._open(address)
        except OSError:
            self.close()
            raise

    def _open(self, address: Address) -> None:
        self._socket.settimeout(_HANDSHAKE_SECONDS)
        self._socket.connect(("127.0.0.1", address.port) if address.port else address.socket)
        key = binascii.b2a_base64(os.urandom(16), newline=False).decode()
        self._socket.sendall(_HANDSHAKE.format(key=key, token=address.token).encode())
        if not self._incoming.readline(1 << 10).startswith(b"HTTP/1.1 101 "):
            raise ConnectionRefusedError("the daemon refused the connection")
        while self._incoming.readline(1 << 10).strip():
            pass
        self._socket.settimeout(None)

    def _read(self, count: int) -> bytes:
        if len(data := self._incoming.read(count)) < count:
            raise _gone()
        return data

    def send(self, message: bytes) -> None:
        with self._sending:
            self._socket.sendall(_header(len(message)) + message)

    def receive(self) -> bytes:
        kind, length = self._read(2)
        if kind != _BINARY:  # The only other frame that the daemon sends is its last.
            raise _gone()
        if length in _LENGTH_BYTES:
            length = int.from_bytes(self._read(_LENGTH_BYTES[length]))
        return self._read(length)

    def was_closed(self) -> bool:
        """Between two calls. A write to a closed Unix socket fails, but one over TCP does not."""
        if self._socket.family != socket.AF_INET:
            return False
        return bool(select.select([self._socket], [], [], 0)[0])

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()
