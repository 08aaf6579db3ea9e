"""A blocking websocket to the daemon.

It drives the library's I/O-free core, because its threaded client takes longer to import than a
search takes to run.
"""

import select
import socket
import sys
import threading
from collections import deque

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from sour.model.address import Address

_HANDSHAKE_SECONDS = 30


class Link:
    """One thread may send while another receives. Both raise OSError once the daemon has gone."""

    def __init__(self, address: Address) -> None:
        self._protocol = ClientProtocol(parse_uri("ws://localhost/"), max_size=None)
        self._messages: deque[bytes] = deque()
        self._sending = threading.Lock()
        family = socket.AF_INET
        if sys.platform != "win32" and not address.port:
            family = socket.AF_UNIX
        self._socket = socket.socket(family)
        try:
            self._open(address)
        except OSError:
            self._socket.close()
            raise

    def _open(self, address: Address) -> None:
        self._socket.settimeout(_HANDSHAKE_SECONDS)
        self._socket.connect(("127.0.0.1", address.port) if address.port else address.socket)
        request = self._protocol.connect()
        request.headers["Authorization"] = f"Bearer {address.token}"
        self._protocol.send_request(request)
        self._socket.sendall(b"".join(self._protocol.data_to_send()))
        while self._protocol.state is State.CONNECTING:
            self._read()
            if self._protocol.handshake_exc:
                raise ConnectionRefusedError(str(self._protocol.handshake_exc))
        self._socket.settimeout(None)

    def _read(self) -> None:
        data = self._socket.recv(1 << 18)
        if not data:
            raise ConnectionResetError("the daemon closed the connection")
        self._protocol.receive_data(data)
        self._messages.extend(
            bytes(event.data)
            for event in self._protocol.events_received()
            if isinstance(event, Frame) and event.opcode is Opcode.BINARY
        )

    def send(self, message: bytes) -> None:
        with self._sending:
            if self._protocol.state is not State.OPEN:
                raise ConnectionResetError("the daemon closed the connection")
            self._protocol.send_binary(message)
            self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def receive(self) -> bytes:
        while not self._messages:
            if self._protocol.state is not State.OPEN:
                raise ConnectionResetError("the daemon closed the connection")
            self._read()
        return self._messages.popleft()

    def was_closed(self) -> bool:
        """Between two calls. A write to a closed Unix socket fails, but one over TCP does not."""
        if self._socket.family != socket.AF_INET:
            return False
        return bool(select.select([self._socket], [], [], 0)[0])

    def close(self) -> None:
        self._socket.close()
