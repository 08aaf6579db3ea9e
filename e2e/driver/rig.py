"""All that a script needs to drive SOUR in Chromium, set up and cleared away in one step."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.driver.chromium import Chromium
from e2e.driver.installation import Installation, install_wheel
from e2e.driver.web import Web


@contextlib.contextmanager
def rig() -> Iterator[tuple[Installation, Web, Chromium]]:
    """An empty library, the loopback web, and a browser that is not yet started."""
    with tempfile.TemporaryDirectory() as folder, Web() as web, sync_playwright() as playwright:
        sour = Installation(install_wheel(Path(folder)), Path(folder))
        try:
            with contextlib.closing(Chromium(playwright, sour, web)) as browser:
                yield sour, web, browser
        finally:
            sour.stop()
