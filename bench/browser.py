"""Times the browser's side on real pages: `python -m bench.browser DATA_DIR [--pages N]`.

The manuals in ranking/sites.cbl.gz are the library, and the articles in extraction/ are browsed.
"""

import argparse
import gzip
import json
import statistics
from pathlib import Path

from playwright.sync_api import Page

from bench.browser_tasks import CATEGORIES, script_tasks
from e2e.driver.chromium import Chromium
from e2e.driver.rig import rig
from e2e.driver.waiting import until
from e2e.driver.web import Web

_PAGES_A_TRACE = 30
"""Ending a trace takes seconds, and a longer one would overflow its buffer."""

_NOTE_CAPTURES = """() => {
  globalThis.firstSent = {};
  chrome.runtime.onMessage.addListener(({call, argument}) => {
    if (call === "keep") firstSent[argument.url] ??= Date.now();
  });
}"""
_NOTE_PAINTS = """() => {
  const main = document.querySelector("main");
  globalThis.paints = [];
  new MutationObserver(() => {
    if (!main.hasChildNodes()) return;
    paints.push(Date.now());
    globalThis.onPaint?.();
  }).observe(main, {childList: true});
}"""
_NEXT_PAINT = "new Promise(done => { globalThis.onPaint = done; setTimeout(done, 2000); })"
"""Polling for it would take processor time from what is being measured."""
_NOTE_KEYSTROKES = """() => {
  const main = document.querySelector("main");
  let pressed = 0;
  globalThis.waits = [];
  addEventListener("keydown", event => pressed = event.timeStamp, true);
  new MutationObserver(() => {
    if (main.ariaBusy !== "false" || !pressed) return;
    waits.push(performance.now() - pressed);
    pressed = 0;
  }).observe(main, {attributeFilter: ["aria-busy"]});
}"""


def serve_articles(web: Web, data: Path, count: int | None) -> list[str]:
    truth = json.loads((data / "extraction/ground-truth.json").read_bytes())
    return [
        web.serve(
            # A name of its own keeps the browser from insisting on https for a well-known site.
            f"http://{known['url'].split('/')[2]}.example/{name[:12]}",
            gzip.decompress((data / f"extraction/html/{name}.html.gz").read_bytes()),
        )
        for name, known in list(truth.items())[:count]
    ]


def is_saved(browser: Chromium, tab: Page, url: str) -> bool:
    """Wait for a page's fate. A few send themselves to https, and are not found."""
    verdict = until(
        lambda: browser.toolbar(tab)["title"],
        lambda title: "Saved" in title or title.count(":") > 1 or not tab.url.startswith("http"),
    )
    if "Saved" not in verdict:
        print(f"Not saved: {url} ({verdict if tab.url == url else 'it left by itself'})")
    return "Saved" in verdict


def capture_to_sidebar(browser: Chromium, urls: list[str]) -> list[float]:
    """From a page's first copy reaching the background to the side panel showing the answer."""
    panel = browser.sidebar().page
    panel.evaluate(_NOTE_PAINTS)
    browser.worker.evaluate(_NOTE_CAPTURES)
    tab, times = browser.context.new_page(), []
    for url in urls:
        tab.goto(url, wait_until="commit")
        panel.evaluate(_NEXT_PAINT)
        if not is_saved(browser, tab, url):
            continue
        sent = browser.worker.evaluate("url => firstSent[url]", url)
        painted = panel.wait_for_function("sent => paints.find(at => at >= sent)", arg=sent)
        times.append(painted.json_value() - sent)
    tab.close()
    return times


def our_tasks(browser: Chromium, web: Web, urls: list[str]) -> list[tuple[float, float]]:
    """The pages' own scripts are forbidden here, so every script in the trace is ours."""
    tracer, tab, tasks = browser.context.browser, browser.context.new_page(), []
    assert tracer
    for start in range(0, len(urls), _PAGES_A_TRACE):
        tracer.start_tracing(categories=CATEGORIES)
        for url in urls[start : start + _PAGES_A_TRACE]:
            web.pages[url].headers["Content-Security-Policy"] = "script-src 'none'"
            tab.goto(url, wait_until="commit")
            is_saved(browser, tab, url)
        tasks += script_tasks(tracer.stop_tracing())
    tab.close()
    return tasks


def keystroke_to_results(browser: Chromium, queries: list[str]) -> list[float]:
    manager = browser.manager()
    manager.page.evaluate(_NOTE_KEYSTROKES)
    for query in queries:
        manager.search_box.clear()
        for key in query:
            manager.type(key)
    waits = list(manager.page.evaluate("waits"))
    manager.page.close()
    return waits


def report(name: str, times: list[float]) -> None:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = f"p50 {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, max {max(times):.0f} ms"
    print(f"{name:<36} {figures} (n={len(times)})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pages", type=int, help="browse only this many articles")
    parser.add_argument("--model", action="store_true", help="fetch and use the embedding model")
    options = parser.parse_args()
    cases = (options.data / "ranking/sites.refind.jsonl").read_text("utf-8").splitlines()
    with rig() as (sour, web, browser):
        if options.model:
            sour.run("setup", "--browser-dir", browser.profile)
        sour.run("import", options.data / "ranking/sites.cbl.gz")
        status = sour.report("status")
        print(f"{status['pages']} pages in the library; model: {status['model']}", flush=True)
        urls = serve_articles(web, options.data, options.pages)
        browser.start().close_tabs()
        report("capture to sidebar", capture_to_sidebar(browser, urls))
        queries = [json.loads(case)["ask"] for case in cases[:: len(cases) // 10]]
        report("keystroke to results", keystroke_to_results(browser, queries))
        clock, cpu = zip(*our_tasks(browser, web, urls), strict=True)
        report("our tasks in the tab, by the clock", list(clock))
        report("our tasks in the tab, of CPU", list(cpu))


if __name__ == "__main__":
    main()
