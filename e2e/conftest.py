"""Real browsers, the installed wheel and a loopback web."""

import contextlib
import itertools
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.driver.chromium import Chromium
from e2e.driver.installation import Installation, install_wheel
from e2e.driver.waiting import PATIENCE_SECONDS
from e2e.driver.web import Web

expect.set_options(timeout=PATIENCE_SECONDS * 1000)
_site_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def sour_command(tmp_path_factory, worker_id):
    """Parallel workers share it, in the folder above their own."""
    if sys.platform == "win32":
        pytest.skip("Browsers find the host in the registry, where it would replace the person's.")
    own = tmp_path_factory.getbasetemp()
    return install_wheel((own if worker_id == "master" else own.parent) / "wheel")


@pytest.fixture(scope="session")
def web():
    with Web() as server:
        yield server


@pytest.fixture(scope="module")
def playwright():
    """Not kept for the session, since its event loop would be in the way of other tests."""
    with sync_playwright() as driver:
        yield driver


@contextlib.contextmanager
def _installation(command, tmp_path_factory):
    installation = Installation(command, tmp_path_factory.mktemp("e2e"))
    try:
        yield installation
    finally:
        installation.stop()


@pytest.fixture(scope="module")
def sour(sour_command, tmp_path_factory):
    """A library that a module's tests share. Each keeps to its own `site`."""
    with _installation(sour_command, tmp_path_factory) as installation:
        yield installation


@pytest.fixture(scope="module")
def module_chromium(playwright, sour, web):
    with contextlib.closing(Chromium(playwright, sour, web)) as browser:
        browser.registration.tap()
        yield browser.start()


@pytest.fixture
def chromium(module_chromium):
    yield module_chromium
    module_chromium.close_tabs()


@pytest.fixture(scope="module")
def sidebar(module_chromium):
    return module_chromium.sidebar()


@pytest.fixture
def own_chromium(playwright, sour_command, web, tmp_path_factory):
    """Not yet started, and with a library of its own, for tests that break things."""
    with (
        _installation(sour_command, tmp_path_factory) as installation,
        contextlib.closing(Chromium(playwright, installation, web)) as browser,
    ):
        yield browser


@pytest.fixture
def site():
    """The origin of a site that no other test uses."""
    return f"http://site{next(_site_numbers)}.example"
