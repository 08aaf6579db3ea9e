"""Times what a person waits for in Chromium, up to the paint."""

import contextlib
import itertools
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from bench.browser_tasks import CATEGORIES, script_tasks
from bench.timing import seconds
from e2e.driver.chromium import Chromium
from e2e.driver.installation import Installation
from e2e.driver.waiting import until
from e2e.driver.web import Web

_NOTE_CAPTURES = """() => {
  globalThis.firstSent = {};
  chrome.runtime.onMessage.addListener(({call, argument}) => {
    if (call === "keep") firstSent[argument.url] ??= Date.now();
  });
}"""
_WATCH = """(selector => {
  const main = document.querySelector("main");
  let waiting;
  // A task that is posted from a frame's callback runs when that frame has been painted.
  new MutationObserver(() => {
    if (!waiting || !main.matches(selector)) return;
    const done = waiting;
    waiting = null;
    requestAnimationFrame(() => scheduler.postTask(done, {priority: "user-blocking"}));
  }).observe(main, {childList: true, attributeFilter: ["aria-busy"]});
  addEventListener("keydown", event => globalThis.pressed = event.timeStamp, true);
  globalThis.awaitPaint = clock => {
    globalThis.painted = new Promise(done => {
      waiting = () => done(clock());
      setTimeout(done, 5000, null);
    });
  };
})"""
"""Polling would take processor time from what is being measured."""
_GO = """address => {
  const began = performance.now();
  awaitPaint(() => performance.now() - began);
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  return painted;
}"""
_READING_MS = 400
_REPLAYS = 8
_BETWEEN_KEYS_MS = (40, 120, 60, 200, 80, 100, 380)
"""A typist is uneven, and a pause starts work that the next key may run into."""


class Browsing:
    """Chromium with the side panel open. Times are in seconds."""

    def __init__(self, browser: Chromium, web: Web) -> None:
        self._browser = browser
        self._web = web
        self._sites = itertools.count()
        self._panel = browser.sidebar().page
        self._panel.evaluate(_WATCH, ":has(> .pages, > .empty)")
        browser.worker.evaluate(_NOTE_CAPTURES)

    def _serve(self, html: bytes) -> str:
        """Its own scripts are forbidden, so that all work in the tab is the browser's or ours."""
        url = self._web.serve(f"http://news{next(self._sites)}.example/article", html)
        self._web.pages[url].headers["Content-Security-Policy"] = "script-src 'none'"
        return url

    def _is_saved(self, tab: Page) -> bool:
        """Wait for a page's fate. A few send themselves elsewhere at once."""
        return "Saved" in until(
            lambda: self._browser.toolbar(tab)["title"],
            lambda title: "Saved" in title or title.count(":") > 1 or "news" not in tab.url,
        )

    def capture_to_sidebar(self, pages: list[bytes]) -> list[float]:
        """From a page's first copy reaching the background to the paint of its related pages."""
        tab, times = self._browser.context.new_page(), []
        for url in map(self._serve, pages):
            self._panel.evaluate("awaitPaint(Date.now)")
            tab.goto(url, wait_until="commit")
            painted = self._panel.evaluate("painted")
            if self._is_saved(tab):
                assert painted, f"The sidebar showed nothing for {url}."
                sent = self._browser.worker.evaluate("url => firstSent[url]", url)
                times.append((painted - sent) / 1000)
            tab.wait_for_timeout(_READING_MS)
        tab.close()
        return times

    def keystroke_to_results(self, queries: list[str]) -> list[float]:
        """From each key going down in the manager to the paint of its results."""
        page, times = self._browser.manager().page, []
        page.evaluate(_WATCH, "[aria-busy=false]")
        pauses = itertools.cycle(_BETWEEN_KEYS_MS)
        for query in queries:
            page.get_by_role("searchbox").select_text()
            for key in query:
                page.evaluate("awaitPaint(() => performance.now() - pressed)")
                page.keyboard.type(key)
                times.append(page.evaluate("painted") / 1000)
                page.wait_for_timeout(next(pauses))
        page.close()
        return times

    def views(self, addresses: list[dict[str, str]]) -> list[float]:
        """From the manager's address changing to the paint of the view that it names."""
        page, times = self._browser.manager().page, []
        page.evaluate(_WATCH, "[aria-busy=false]")
        for address in addresses:
            times.append(page.evaluate(_GO, f"?{urlencode(address)}") / 1000)
            assert page.locator("#failure").is_hidden(), address
        page.close()
        return times

    def replays(self, count: int) -> list[float]:
        """From the Python call until the tabs stand in their group."""
        times = []
        with self._browser.sour.connect() as library:
            for _ in range(_REPLAYS):
                urls = [self._serve(b"<title>Replayed</title>") for _ in range(count)]
                times.append(seconds(partial(library.replay, urls)))
                self._browser.close_tabs()
        return times

    def our_tasks(self, pages: list[bytes]) -> list[tuple[float, float]]:
        """Each of the extension's tasks on a tab's main thread: by the clock, and of processor."""
        tracer, tab = self._browser.context.browser, self._browser.context.new_page()
        assert tracer
        tracer.start_tracing(categories=CATEGORIES)
        for url in map(self._serve, pages):
            tab.goto(url, wait_until="commit")
            self._is_saved(tab)
        tasks = script_tasks(tracer.stop_tracing())
        tab.close()
        return tasks


@contextlib.contextmanager
def browsing(sour: Installation) -> Iterator[Browsing]:
    with (
        Web() as web,
        sync_playwright() as playwright,
        contextlib.closing(Chromium(playwright, sour, web)) as browser,
    ):
        sour.run("search", "about:ready")  # It returns when every index is open.
        browser.start().close_tabs()
        yield Browsing(browser, web)
