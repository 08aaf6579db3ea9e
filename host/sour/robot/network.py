"""Connections that go only to a checked address, and that end at a deadline."""

import contextlib
import socket
import ssl
import threading
import time
from typing import Any

import httpcore

from sour.model.errors import SourError
from sour.robot.zones import Zone, may_reach, zone_of_address

_CONNECT_SECONDS = 10


class FetchError(SourError):
    """`unavailable` may pass if tried later. `bad_input` and `too_large` will not."""


def out_of_reach(host: str) -> FetchError:
    message = f"{host[:80]} is not a public address, and is fetched only if you name it yourself."
    return FetchError("bad_input", message)


class Network:
    """Names and sockets. Tests put another in its place."""

    def resolve(self, host: str) -> list[str]:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        return list(dict.fromkeys(str(address[0]) for *_, address in found))

    def connect(self, address: str, port: int, seconds: float) -> httpcore.NetworkStream:
        return httpcore.SyncBackend().connect_tcp(address, port, seconds)


def addresses_of(network: Network, host: str) -> list[str]:
    try:
        return network.resolve(host.strip("[]"))
    except (OSError, UnicodeError) as error:
        advice = "Check the address and your connection."
        raise FetchError("unavailable", f"{host[:80]} was not found. {advice}") from error


class Deadline(threading.local):
    """For the whole of this thread's request, so that a trickle of bytes cannot hold it."""

    at = 0.0

    def left(self) -> float:
        seconds = self.at - time.monotonic()
        if seconds <= 0:
            raise httpcore.ReadTimeout
        return seconds


class _Stream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, zone: Zone, deadline: Deadline) -> None:
        self._stream, self._zone, self._deadline = stream, zone, deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.left())

    def close(self) -> None:
        with contextlib.suppress(OSError):  # This wakes a thread that waits for an answer.
            self._stream.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        self._stream.close()

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        self._stream = self._stream.start_tls(ssl_context, server_hostname, self._deadline.left())
        return self

    def get_extra_info(self, info: str) -> Any:
        return self._zone if info == "zone" else self._stream.get_extra_info(info)


class GuardedBackend(httpcore.NetworkBackend):
    """A name is resolved once, so it cannot pass the check and then lead elsewhere."""

    def __init__(self, network: Network, origin: Zone, deadline: Deadline) -> None:
        self._network, self._origin, self._deadline = network, origin, deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        failure: Exception | None = None
        for address in addresses_of(self._network, host):
            zone = zone_of_address(address)
            if may_reach(self._origin, zone):
                try:
                    seconds = min(_CONNECT_SECONDS, self._deadline.left())
                    stream = self._network.connect(address, port, seconds)
                    return _Stream(stream, zone, self._deadline)
                except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                    failure = error
        raise failure or out_of_reach(host)
