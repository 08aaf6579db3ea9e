"""Chooses the browser that `sour start` opens: one that obeys `--load-extension`.

`python -m sour.install.own_browser` prints its path, or exits with 1 if there is none.
"""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from sour.install.browsers import BRAVE, BROWSERS, CHROME, CHROMIUM, EDGE, FIREFOX, VIVALDI, Browser
from sour.install.confinement import confinement_of
from sour.install.system import System
from sour.model.errors import SourError

_PLAYWRIGHT_PROGRAMS = {
    "linux": "chrome-linux*/chrome",
    "macos": "chrome-mac*/*.app/Contents/MacOS/*",
    "windows": "chrome-win*/chrome.exe",
}
_CHOICES = "Chromium, Edge, Vivaldi or Brave"


@dataclass(frozen=True)
class Program:
    browser: Browser
    path: Path


def choose_browser(system: System) -> Program:
    if named := system.environ.get("SOUR_BROWSER"):
        return _named(named, system)
    # The others call their makers in ways that no flag turns off, so they come after.
    programs = [*_installed(CHROMIUM, system), *_from_playwright(system)]
    programs += [p for browser in (EDGE, VIVALDI, BRAVE) for p in _installed(browser, system)]
    if not programs:
        raise SourError(
            "no_browser",
            f"Found no browser that can be started with an extension. Install {_CHOICES} "
            "(not as a Snap or Flatpak), or run `sour setup` to use Chrome or Firefox.",
        )
    return programs[0]


def _installed(browser: Browser, system: System) -> list[Program]:
    return [Program(browser, path) for path in browser.programs(system) if not confinement_of(path)]


def _from_playwright(system: System) -> list[Program]:
    caches = {
        "linux": system.folder("XDG_CACHE_HOME", ".cache"),
        "macos": system.user_home / "Library/Caches",
        "windows": system.folder("LOCALAPPDATA", "AppData/Local"),
    }
    root = system.environ.get("PLAYWRIGHT_BROWSERS_PATH") or (
        caches[system.platform] / "ms-playwright"
    )
    builds = [path for path in Path(root).glob("chromium-*") if path.name[9:].isdecimal()]
    builds.sort(key=lambda path: int(path.name[9:]), reverse=True)
    pattern = _PLAYWRIGHT_PROGRAMS[system.platform]
    return [Program(CHROMIUM, path) for build in builds for path in build.glob(pattern)]


def _named(name: str, system: System) -> Program:
    found = shutil.which(str(Path(name).expanduser()), path=system.environ.get("PATH", ""))
    if not found:
        raise SourError(
            "no_browser",
            f"SOUR_BROWSER names {name}, which is not a program. Set it to the path of {_CHOICES}.",
        )
    path = Path(found).absolute()
    browser = next((known for known in BROWSERS if _is_program_of(known, path)), CHROMIUM)
    if browser in (CHROME, FIREFOX) or confinement_of(path):
        raise SourError(
            "no_browser",
            f"SOUR_BROWSER names {name}, which cannot be started with an extension. "
            f"Set it to {_CHOICES} (not a Snap or Flatpak), or run `sour setup`.",
        )
    return Program(browser, path)


def _is_program_of(browser: Browser, path: Path) -> bool:
    return path.name in (*browser.commands, browser.macos_app) or path.match(
        browser.windows_program
    )


if __name__ == "__main__":
    try:
        print(choose_browser(System.current()).path)
    except SourError as error:
        sys.exit(str(error))
