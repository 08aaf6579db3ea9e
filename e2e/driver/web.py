"""A loopback server that plays every site. Browsers are set up to reach nothing else."""

import contextlib
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0


class _Handler(BaseHTTPRequestHandler):
    server: "Web"

    def do_GET(self) -> None:
        # Firefox speaks to this server as to a proxy, with the whole URL.
        proxied = self.path.startswith("http")
        url = self.path if proxied else f"http://{self.headers['Host']}{self.path}"
        self.server.requests.append(url)
        pages = self.server.pages
        response = pages.get(url) or pages.get(url.partition("?")[0]) or Response(b"", 404)
        time.sleep(response.delay)
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(response.body)))
        self.end_headers()
        self.wfile.write(response.body)

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            # A TLS greeting has no line end, so reading it as a request would hang the page.
            if self.rfile.peek(1)[:1].isalpha():
                super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are listed in `Web.requests` instead."""


class Web(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages: dict[str, Response] = {}
        self.requests: list[str] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def serve(
        self,
        url: str,
        body: str | bytes,
        *,
        media_type: str = "text/html; charset=utf-8",
        cache: str = "no-cache",
        status: int = 200,
    ) -> str:
        content = body.encode() if isinstance(body, str) else body
        headers = {"Content-Type": media_type, "Cache-Control": cache}
        self.pages[url] = Response(content, status, headers)
        return url

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()
