"""Chromium with the installed extension, connected to the installed host."""

import contextlib
import os
import shutil
from typing import Any
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Browser, Error, Page, Playwright, Worker

from e2e.driver import processes
from e2e.driver.installation import Installation
from e2e.driver.registration import Registration
from e2e.driver.views import Manager, Sidebar
from e2e.driver.waiting import PATIENCE_SECONDS, until
from e2e.driver.web import Web


def chromium_path() -> str:
    path = os.environ.get("SOUR_BROWSER") or shutil.which("chromium")
    assert path, "Chromium is not on PATH. Run scripts/test, or set SOUR_BROWSER."
    return path


class Chromium:
    """One profile. It can be started again after `close` or `kill`."""

    def __init__(
        self, playwright: Playwright, sour: Installation, web: Web, name: str = "chromium"
    ) -> None:
        self._playwright = playwright
        self._web = web
        self._second_link: Browser | None = None
        self._process: psutil.Process | None = None
        self.sour = sour
        self.profile = sour.folder / name
        self.profile.mkdir()
        sour.run("setup", "--browser-dir", self.profile, "--no-model")
        self.registration = Registration(self.profile / "NativeMessagingHosts")

    def flags(self) -> list[str]:
        return [
            f"--host-resolver-rules=MAP * 127.0.0.1:{self._web.server_port}",
            "--no-proxy-server",
            "--remote-debugging-port=0",
            "--enable-unsafe-extension-debugging",
            "--window-size=1400,900",
        ]

    def start(self, *, with_extension: bool = True) -> "Chromium":
        loading = [f"--load-extension={self.sour.home.extension}"] if with_extension else []
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=chromium_path(),
            args=self.flags() + loading,
            ignore_default_args=["--disable-back-forward-cache", "--disable-extensions"],
            env=dict(self.sour.env),
            no_viewport=True,
        )
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        running = self._browser_command("SystemInfo.getProcessInfo")["processInfo"]
        self._process = psutil.Process(next(p["id"] for p in running if p["type"] == "browser"))
        if with_extension:
            self._await_extension()
        return self

    def install_extension(self) -> None:
        self._browser_command("Extensions.loadUnpacked", path=str(self.sour.home.extension))
        self._await_extension()

    def _browser_command(self, method: str, **params: str) -> Any:
        assert self.context.browser
        return self.context.browser.new_browser_cdp_session().send(method, params)

    def _await_extension(self) -> None:
        self.worker: Worker = next(iter(self.context.service_workers), None) or (
            self.context.wait_for_event("serviceworker")
        )
        self.origin = self.worker.url.removesuffix("/background/main.js")
        # The welcome page would otherwise come to the front in the middle of a test.
        welcomed = "async () => (await globalThis.chrome?.storage?.local.get())?.welcomed"
        until(lambda: self.worker.evaluate(welcomed))

    def tabs(self, **query: object) -> list[dict[str, Any]]:
        return self.worker.evaluate("query => chrome.tabs.query(query)", query)

    def group(self, count: int) -> tuple[str, list[dict[str, Any]]]:
        """The tab group's title and tabs, once it is complete."""
        named = "async () => (await chrome.tabGroups.query({})).find(group => group.title)"
        group = until(lambda: self.worker.evaluate(named))
        tabs = self.tabs(groupId=group["id"])
        assert len(tabs) == count
        return group["title"], tabs

    def open(self, url: str) -> Page:
        page = self.context.new_page()
        page.goto(url)
        return page

    def read(self, url: str, verdict: str = "Saved") -> Page:
        """Open a page, and wait until the toolbar gives the verdict."""
        page = self.open(url)
        self.wait_for_toolbar(page, verdict)
        return page

    def toolbar(self, page: Page) -> dict[str, str]:
        """The icon's `title` and `badge` in the newest tab that shows the page's URL."""
        return self.worker.evaluate(
            """async url => {
              const tabId = (await chrome.tabs.query({})).findLast(tab => tab.url === url)?.id;
              return {title: await chrome.action.getTitle({tabId}),
                      badge: await chrome.action.getBadgeText({tabId})};
            }""",
            page.url,
        )

    def wait_for_toolbar(self, page: Page, words: str) -> None:
        until(lambda: self.toolbar(page)["title"], lambda title: words in title)

    def manager(self, tab: Page | None = None, /, **params: str) -> Manager:
        manager = Manager(tab or self.context.new_page())
        manager.page.goto(f"{self.origin}/manager/index.html?{urlencode(params)}")
        manager.settle()
        return manager

    def sidebar(self) -> Sidebar:
        """Open the real side panel, which only a second connection can see."""
        welcome = self.manager(view="welcome")
        welcome.press("Open the sidebar")
        panels = "chrome.runtime.getContexts({contextTypes: ['SIDE_PANEL']})"
        until(lambda: self.worker.evaluate(panels), lambda found: found and found[0]["documentUrl"])
        welcome.page.close()
        port = (self.profile / "DevToolsActivePort").read_text().split()[0]
        self._second_link = self._playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
        (panel,) = [p for p in self._second_link.contexts[0].pages if "/sidebar/" in p.url]
        panel.set_default_timeout(PATIENCE_SECONDS * 1000)
        return Sidebar(panel)

    def close_tabs(self) -> None:
        """Leave only the first."""
        self.worker.evaluate(
            "ids => chrome.tabs.remove(ids)", [tab["id"] for tab in self.tabs()[1:]]
        )

    def _family(self) -> list[psutil.Process]:
        return processes.browser_family(self._process) if self._process else []

    def kill_relay(self) -> None:
        processes.kill(p for p in self._family() if processes.runs(p, "sour.relay"))

    def kill(self) -> None:
        processes.kill(self._family())
        self.close()

    def close(self) -> None:
        if not self._process:
            return
        family, self._process = self._family(), None
        if self._second_link:
            self._second_link.close()
            self._second_link = None
        with contextlib.suppress(Error):  # The browser may have been killed.
            self.context.close()
        processes.kill(family)
