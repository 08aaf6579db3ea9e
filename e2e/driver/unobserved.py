"""Chromium with no debugger on its tabs. Playwright's turns prerendering off and slows each tab."""

import contextlib
import itertools
import json
import subprocess
from collections.abc import Callable, Iterator
from typing import Any

import psutil
from websockets.sync.client import connect

from e2e.driver import processes
from e2e.driver.chromium import Chromium, chromium_path
from e2e.driver.waiting import PATIENCE_SECONDS, until

_QUIET = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
    "--password-store=basic",
    "--use-mock-keychain",
]


@contextlib.contextmanager
def unobserved(chromium: Chromium) -> Iterator[Callable[[str], Any]]:
    """Run a profile that is not started, and give a function that evaluates in the background."""
    places = [
        f"--user-data-dir={chromium.profile}",
        f"--load-extension={chromium.sour.home.extension}",
    ]
    process = psutil.Popen(
        [chromium_path(), *_QUIET, *chromium.flags(), *places, "about:blank"],
        env=chromium.sour.env,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        announcement = chromium.profile / "DevToolsActivePort"
        port, path = until(lambda: announcement.exists() and announcement.read_text().split())
        with connect(f"ws://127.0.0.1:{port}{path}", proxy=None, max_size=None) as socket:
            numbers = itertools.count(1)

            def command(method: str, params: object, **session: str) -> Any:
                number = next(numbers)
                socket.send(
                    json.dumps({"id": number, "method": method, "params": params} | session)
                )
                while (answer := json.loads(socket.recv(PATIENCE_SECONDS))).get("id") != number:
                    continue
                return answer["result"]

            def background() -> str | None:
                targets = command("Target.getTargets", {})["targetInfos"]
                ours = (t["targetId"] for t in targets if t["url"].endswith("/background/main.js"))
                return next(ours, None)

            target = {"targetId": until(background), "flatten": True}
            session = command("Target.attachToTarget", target)["sessionId"]

            def evaluate(expression: str) -> Any:
                params = {"expression": expression, "awaitPromise": True, "returnByValue": True}
                return command("Runtime.evaluate", params, sessionId=session)["result"].get("value")

            until(lambda: evaluate("chrome.tabs.query({title: 'Welcome*'})"))
            yield evaluate
    finally:
        processes.kill(processes.browser_family(process))
        process.wait()
