"""Firefox with the installed extension, driven over WebDriver BiDi."""

import itertools
import json
import shutil
import subprocess
import sys
from typing import Any

import psutil
import pytest
from websockets.sync.client import connect

from e2e.driver import processes
from e2e.driver.installation import Installation
from e2e.driver.registration import Registration
from e2e.driver.waiting import PATIENCE_SECONDS, until
from e2e.driver.web import Web

_UUID = "5f0e7a52-3c1d-4b7e-9a44-6d2b8c1e0f37"


class Firefox:
    def __init__(self, sour: Installation, web: Web) -> None:
        if sys.platform != "linux":
            pytest.skip("Only on Linux does Firefox look for the host in a scratch HOME.")
        self.sour = sour
        self._ids = itertools.count(1)
        self._profile = sour.user_home / ".mozilla" / "firefox" / "profile"
        self._profile.mkdir(parents=True)
        sour.run("setup", "--no-model")
        self.registration = Registration(sour.user_home / ".mozilla" / "native-messaging-hosts")
        manifest = json.loads((sour.home.extension / "manifest.json").read_bytes())
        extension_id = manifest["browser_specific_settings"]["gecko"]["id"]
        preferences = {
            "extensions.webextensions.uuids": json.dumps({extension_id: _UUID}),
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": web.server_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": web.server_port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "dom.security.https_first": False,
        }
        (self._profile / "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items())
        )
        self._process: psutil.Popen | None = None

    def start(self) -> "Firefox":
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "Firefox is not on PATH. Run scripts/test."
        flags = ["--headless", "--no-remote", "--remote-allow-system-access"]
        self._process = psutil.Popen(
            [program, *flags, "--profile", self._profile, "--remote-debugging-port", "0"],
            env=self.sour.env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        announcement = self._profile / "WebDriverBiDiServer.json"
        server = json.loads(until(lambda: announcement.exists() and announcement.read_text()))
        address = f"ws://127.0.0.1:{server['ws_port']}/session"
        self._socket = connect(address, proxy=None, max_size=None).__enter__()
        self.command("session.new", capabilities={})
        source = {"type": "path", "path": str(self.sour.home.extension)}
        self.command("webExtension.install", extensionData=source)
        self._welcome = until(lambda: self.tab_showing("view=welcome"))
        until(lambda: self.evaluate(self._welcome, "!!document.querySelector('#connected')"))
        return self

    def command(self, method: str, **params: object) -> Any:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            continue
        assert answer["type"] == "success", answer
        return answer["result"]

    def tab_showing(self, part_of_url: str) -> str | None:
        tabs = self.command("browsingContext.getTree", maxDepth=0)["contexts"]
        return next((tab["context"] for tab in tabs if part_of_url in tab["url"]), None)

    def evaluate(self, tab: str, expression: str) -> Any:
        outcome = self.command(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": tab},
            awaitPromise=True,
            userActivation=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def in_extension(self, expression: str) -> Any:
        return self.evaluate(self._welcome, expression)

    def in_sidebar(self, function: str) -> Any:
        """Call a function with the document of the real sidebar, which opens at install."""
        views = "browser.extension.getViews({type: 'sidebar'})"
        return self.in_extension(f"{views}.map(view => ({function})(view.document))[0]")

    def open(self, url: str) -> str:
        tab = self.command("browsingContext.create", type="tab")["context"]
        self.command("browsingContext.navigate", context=tab, url=url, wait="interactive")
        return str(tab)

    def wait_for_toolbar(self, url: str, words: str) -> None:
        title = f"""browser.tabs.query({{}}).then(tabs => browser.action.getTitle(
            {{tabId: tabs.findLast(tab => tab.url === {json.dumps(url)})?.id}}))"""
        until(lambda: self.in_extension(title), lambda shown: words in shown)

    def read(self, url: str, verdict: str = "Saved") -> str:
        tab = self.open(url)
        self.wait_for_toolbar(url, verdict)
        return tab

    def manager(self) -> str:
        tab = self.open(f"moz-extension://{_UUID}/manager/index.html")
        until(lambda: self.evaluate(tab, "document.querySelector('main').ariaBusy === 'false'"))
        return tab

    def type(self, tab: str, text: str) -> None:
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keyboard", "actions": keys}]
        self.command("input.performActions", context=tab, actions=actions)

    def close(self) -> None:
        if self._process:
            processes.kill(processes.browser_family(self._process))
            self._process.wait()
            self._process = None
