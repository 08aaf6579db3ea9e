"""`sour start`, with a real browser on a virtual screen."""

import json
import os
import socketserver
import subprocess
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from unittest import mock

import psutil
import pytest

import sour
from sour.client.launch import is_running
from sour.install.browser_process import launch
from sour.install.extension import read_identity
from sour.install.own_browser import choose_browser
from sour.install.system import System
from sour.model.home import shipped_extension

WELCOME = (f"{read_identity(shipped_extension()).origin}manager/index.html?view=welcome", True)
"""A tab: its address, and whether it shows a page of SOUR's."""
SETTLE_SECONDS = 2
"""Long enough for a second welcome page to open, if one were coming."""


class OwnBrowser:
    """The browser that `sour start` opens. It sends every request to a proxy that only listens."""

    def __init__(self, user, proxy_port):
        self.user = user
        self.profile = user.home.root / "profiles/chromium"
        self.flags = ["--remote-debugging-port=0", f"--proxy-server=127.0.0.1:{proxy_port}"]
        self.requests = []

    def start(self, *flags):
        return self.user.sour("start", "--no-model", "--", *self.flags, *flags).stdout

    def tabs(self):
        port_file = self.profile / "DevToolsActivePort"
        if not port_file.exists():
            return []
        port = int(port_file.read_text().split()[0])
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/json/list")
        targets = json.load(connection.getresponse())
        connection.close()
        # A page that failed to load has its address for a title.
        return [(tab["url"], "SOUR" in tab["title"]) for tab in targets if tab["type"] == "page"]

    def tabs_after(self, tab):
        deadline = time.monotonic() + 20
        while tab not in self.tabs() and time.monotonic() < deadline:
            time.sleep(0.1)
        time.sleep(SETTLE_SECONDS)
        return self.tabs()

    def close(self, how=psutil.Process.terminate):
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            lock = (self.profile / "SingletonLock").readlink()
            process = psutil.Process(int(lock.name.rpartition("-")[2]))
            family = [process, *(c for c in process.children(True) if "chrom" in c.name())]
            how(process)
            deadline = time.monotonic() + 30
            while any(map(alive, family)) and time.monotonic() < deadline:
                time.sleep(0.1)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def screen(user):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        user.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        yield
        server.terminate()


@pytest.fixture
def browser(user):
    class Listener(socketserver.StreamRequestHandler):
        def handle(self):
            browser.requests.append(self.rfile.readline())

    user.environ["PATH"] = os.environ["PATH"]
    user.environ["SOUR_BROWSER"] = str(choose_browser(System.current()).path)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Listener) as proxy:
        browser = OwnBrowser(user, proxy.server_address[1])
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        yield browser
        browser.close()
        proxy.shutdown()


def connected(user):
    with sour.connect(user.home.root, start=False) as library:
        return library.status().browsers


def test_each_start_ends_connected_on_exactly_one_welcome_page(user, screen, browser):
    assert "open and connected" in browser.start()
    assert len(connected(user)) == 1
    assert browser.tabs_after(WELCOME) == [WELCOME]
    assert "browser" in [check["name"] for check in user.doctor()["ok"]]

    assert "already open" in browser.start()
    assert browser.tabs_after(WELCOME) == [WELCOME]

    for ending in (psutil.Process.terminate, psutil.Process.kill):
        browser.close(ending)
        assert "already open" not in browser.start()
        assert len(connected(user)) == 1
        assert browser.tabs_after(WELCOME) == [WELCOME]
    assert user.manifests() == set()


def test_a_start_after_an_update_runs_the_new_background(user, screen, browser):
    browser.start()
    browser.close()
    background = user.home.extension / "background/main.js"
    background.write_text(background.read_text() + 'chrome.tabs.create({url: "about:blank#new"});')
    (browser.profile / "DevToolsActivePort").unlink(missing_ok=True)
    # `sour start` would put the shipped files back, so this launches the way it does.
    program, log = Path(user.environ["SOUR_BROWSER"]), user.home.root / "browser.log"
    with mock.patch.dict(os.environ, user.environ, clear=True):
        process = launch(program, browser.profile, user.home.extension, browser.flags, log)
    assert ("about:blank#new", False) in browser.tabs_after(("about:blank#new", False))
    browser.close()
    process.wait()


def test_the_browser_makes_no_request_of_its_own(screen, browser):
    browser.start()
    time.sleep(10)
    assert browser.requests == []


def test_a_headless_browser_needs_no_screen(user, browser):
    browser.start("--headless")
    assert len(connected(user)) == 1


def test_without_a_screen_it_starts_the_host_and_says_that_no_browser_opened(user):
    assert "No browser was opened" in user.sour("start", "--no-model").stdout
    assert is_running(user.home)
    assert user.doctor()["broken"] == []


def test_a_browser_that_fails_is_reported_with_its_log(user):
    user.environ["DISPLAY"] = ":0"
    user.install_program("chromium", "echo 'No usable sandbox' >&2; exit 3")
    log = user.home.root / "browser.log"
    line = user.refusal("start", "--no-model")
    assert "status 3" in line and str(log) in line
    assert "No usable sandbox" in log.read_text()
