"""Fetching through Firefox, whose rules for requests are its own."""

import contextlib

from e2e import test_robot
from e2e.driver.firefox import Firefox

origin = test_robot.origin


def test_a_redirect_does_not_take_firefox_out_of_bounds(origin, sour, web):
    with contextlib.closing(Firefox(sour, web)) as browser, sour.connect() as library:
        browser.start()
        for by in ("header", "script"):
            test_robot.crawl_past_redirects(library, origin, web, by)
