"""Starts the host, and a browser that has the extension loaded and connected."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

import sour
from sour.install.browser_process import is_open, launch
from sour.install.browsers import BRAVE, CHROME, CHROMIUM
from sour.install.own_browser import Program, choose_browser
from sour.install.places import Place, place_in, places_of
from sour.install.setup import ModelChoice, Say, set_up
from sour.install.system import System
from sour.model.errors import SourError
from sour.model.home import Home

_CONNECT_SECONDS = 60
_POLL_SECONDS = 0.1


def start_sour(
    home: Home, system: System, model: ModelChoice, browser_args: Sequence[str], say: Say
) -> None:
    if not system.has_screen and not any(arg.startswith("--headless") for arg in browser_args):
        profile = profile_folder(home, CHROMIUM.name)
        set_up(home, system, [place_in(profile, system, home)], model, say)
        with sour.connect(home.root) as library:
            say(f"The host is running, with its library in {library.status().home}.")
        say("No browser was opened, because there is no screen (DISPLAY is not set).")
        return

    program = choose_browser(system)
    profile = profile_folder(home, program.browser.name)
    set_up(home, system, places_for(program, profile, system, home), model, say)
    log = home.root / "browser.log"
    with sour.connect(home.root) as library:
        if is_open(profile):
            say(f"{program.browser.name} was already open.")
            browser, others = None, 0
        else:
            others = len(library.status().browsers)
            browser = launch(program.path, profile, home.extension, browser_args, log)
        deadline = time.monotonic() + _CONNECT_SECONDS
        while len(library.status().browsers) <= others:
            _check_progress(program, browser, deadline, log)
            time.sleep(_POLL_SECONDS)
    say(f"{program.browser.name} is open and connected. The library is in {home.root}.")


def profile_folder(home: Home, browser_name: str) -> Path:
    """One for each make of browser, since each would damage another's."""
    return home.root / "profiles" / browser_name.lower()


def places_for(program: Program, profile: Path, system: System, home: Home) -> list[Place]:
    if program.browser is BRAVE:
        # Brave looks in its usual place whatever the user-data folder is.
        return places_of(BRAVE, system, home)
    if system.platform != "windows":
        return [place_in(profile, system, home)]
    # Playwright's Chromium is Chrome for Testing, which reads Chrome's key and not Chromium's.
    readers = (CHROMIUM, CHROME) if program.browser is CHROMIUM else (program.browser,)
    return [place for reader in readers for place in places_of(reader, system, home)]


def _check_progress(
    program: Program, browser: subprocess.Popen[bytes] | None, deadline: float, log: Path
) -> None:
    # Status 0 is no failure: some programs only hand over to the real browser.
    if browser and (status := browser.poll()):
        raise SourError(
            "no_browser",
            f"{program.path} ended with status {status}. "
            f"Read {log} for the cause, or name another browser in SOUR_BROWSER.",
        )
    if time.monotonic() > deadline:
        raise SourError(
            "no_browser",
            f"{program.browser.name} did not connect in {_CONNECT_SECONDS} seconds. "
            "Close it and run `sour start` again, or run `sour doctor` for the cause.",
        )
