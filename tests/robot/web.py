"""A web for tests: servers on loopback, behind made-up names and addresses if need be."""

import ipaddress
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import httpcore
import pytest

from sour.robot.network import Network
from tests.robot.fence import sitecustomize
from tests.support import article

PUBLIC = "93.184.216.34"
"""Only ever a key among a `Web`'s sites."""


def page(title, *links):
    anchors = " and ".join(f'<a href="{link}">a link</a>' for link in links)
    return article(title, f"This page has a paragraph of its own, and it leads on to {anchors}.")


def moved(to):
    return 302, {"Location": to}, ""


def stored(shelf, site):
    urls = shelf.library.db.column("select url from pages")
    return {url.removeprefix(site.url) for url in urls}


class Asked(NamedTuple):
    path: str
    headers: dict
    at: float


class Site(ThreadingHTTPServer):
    """`pages` maps a path to HTML, to (status, headers, body), or to a function of the handler."""

    daemon_threads = True

    def __init__(self, pages, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.pages, self.asked = pages, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [asked.path for asked in self.asked]

    def handle_error(self, request, client_address):
        """A client that hangs up is part of many tests."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server
        site.asked.append(Asked(self.path, dict(self.headers), time.monotonic()))
        answer = site.pages.get(self.path) or site.pages.get("*") or (404, {}, "")
        if callable(answer) and (answer := answer(self)) is None:
            return
        status, headers, body = (200, {}, answer) if isinstance(answer, str) else answer
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Web(Network):
    """It connects to nothing but its own sites, whatever address it is asked for."""

    def __init__(self, fence):
        self.fence = fence
        self.names, self.connected, self._sites = {}, [], {}

    def serve(self, pages, name=None, address="127.0.0.1", tls=None):
        site = Site(pages, tls)
        (self.fence / str(site.server_port)).touch()
        self._sites[address, 443 if tls else 80 if name else site.server_port] = site
        if name:
            self.names[name] = [address]
            site.url = f"http{'s' * bool(tls)}://{name}"
        return site

    def resolve(self, host):
        try:
            return self.names.get(host) or [str(ipaddress.ip_address(host))]
        except ValueError:
            raise OSError("no such name") from None

    def connect(self, address, port, seconds):
        self.connected.append(address)
        if (address, port) not in self._sites:
            raise httpcore.ConnectError("nothing listens there")
        return super().connect("127.0.0.1", self._sites[address, port].server_port, seconds)

    def close(self):
        for site in self._sites.values():
            site.shutdown()
            site.server_close()


@pytest.fixture
def web(tmp_path, monkeypatch):
    """Also fences in this process, and any daemon that starts after it."""
    fence = tmp_path / "fence"
    fence.mkdir()
    monkeypatch.setenv("SOUR_TEST_FENCE", str(fence))
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
    web = Web(fence)
    monkeypatch.setattr("sour.robot.fetcher.Network", lambda: web)
    monkeypatch.setattr("sour.robot.manners.FIRST_BACKOFF", 0.02)
    yield web
    web.close()
    refused = fence / "refused"
    assert not refused.exists(), refused.read_text()
