"""The HTTP server, with limits on each request's size and time and on how many come."""

import contextlib
import ipaddress
import re
import socket
import socketserver
import sys
import threading
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from sour.model.errors import SourError
from sour.model.home import Home
from sour.serve.access import RateLimit
from sour.serve.routes import Answer, Routes, refusal

REQUESTS_A_MINUTE = 300
"""From one address."""
MOST_BODY_BYTES = 60_000
READING_SECONDS = 10.0
_WRITING_SECONDS = 60
_MOST_CONNECTIONS = 64
_HOST = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _fields(text: str) -> dict[str, str]:
    """Decoded once, whatever the value holds, so a URL inside a URL stays as it was."""
    return dict(parse_qsl(text))


class _Handler(BaseHTTPRequestHandler):
    server: "Server"
    timeout = _WRITING_SECONDS

    def version_string(self) -> str:
        return "SOUR"

    def log_message(self, format: str, *args: Any) -> None:
        """No URL goes in a log."""

    def _hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def handle(self) -> None:
        """One deadline for all of the request, so that a trickle of bytes cannot hold a thread."""
        self._deadline = threading.Timer(READING_SECONDS, self._hang_up)
        self._deadline.start()
        try:
            self.handle_one_request()
        finally:
            self._deadline.cancel()

    def _post(self, path: str) -> Answer:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,12}", length):
            return refusal(411, "Give a Content-Length.")
        if int(length) > MOST_BODY_BYTES:
            return refusal(413, f"A ping may have {MOST_BODY_BYTES:,} bytes at most.")
        fields = _fields(self.rfile.read(int(length)).decode(errors="replace"))
        self._deadline.cancel()
        if path != "/ping":
            return refusal(405, "Only /ping takes POST.")
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        return self.server.routes.ping(fields.get("token", token), fields.get("url", ""))

    def _answer(self) -> Answer:
        host = _HOST.fullmatch(self.headers.get("Host", "").lower())
        if not host or not self.server.answers_to(host[1]):
            return refusal(421, "This service does not answer to that name.")
        if not self.server.requests.admits(self.client_address[0]):
            return refusal(429, "Too many requests. Try again in a minute.")
        path, _, query = self.path.partition("?")
        if self.command == "POST":
            return self._post(path)
        self._deadline.cancel()
        scheme = "https" if self.headers.get("X-Forwarded-Proto") == "https" else "http"
        return self.server.routes.get(f"{scheme}://{host[0]}", path, _fields(query))

    def do_GET(self) -> None:
        status, media_type, body, headers = self._answer()
        self.send_response(status)
        sizes = {"Content-Type": media_type, "Content-Length": str(len(body))}
        for name, value in (_HEADERS | sizes | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_HEAD = do_POST = do_GET


class Server(socketserver.ThreadingTCPServer):
    """Not `HTTPServer`, which looks its own name up in the DNS."""

    allow_reuse_address = sys.platform != "win32"
    daemon_threads = True
    request_queue_size = _MOST_CONNECTIONS

    def __init__(self, home: Home, host: str, port: int, names: tuple[str, ...] = ()) -> None:
        self.routes, self.requests = Routes(home), RateLimit(REQUESTS_A_MINUTE)
        self._room = threading.BoundedSemaphore(_MOST_CONNECTIONS)
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except (OSError, UnicodeError, TypeError) as error:
            advice = "Give another --host or --port."
            raise SourError(
                "bad_input", f"Cannot listen on {host}:{port} ({error}). {advice}"
            ) from error
        address, port = self.socket.getsockname()[:2]
        bound = f"[{address}]" if ":" in address else address
        self.url = f"http://{bound}:{port}"
        self.is_local = ipaddress.ip_address(address).is_loopback
        self._names = {"localhost", bound, *map(str.lower, names)}

    def answers_to(self, host: str) -> bool:
        """A web page could reach a local service by pointing its own name at this machine."""
        return not self.is_local or host in self._names

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._room.acquire(blocking=False)

    def process_request_thread(self, request: Any, client_address: Any) -> None:
        try:
            super().process_request_thread(request, client_address)
        finally:
            self._room.release()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client may hang up at any time. Of any other fault, only the kind is told."""
        if not isinstance(error := sys.exception(), OSError):
            print(f"A request failed: {type(error).__name__}", file=sys.stderr)
