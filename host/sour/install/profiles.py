"""Finds the browsers' profiles on this machine, and the files in them that can be imported."""

import configparser
import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from sour.install.browsers import BROWSERS, Browser
from sour.install.system import System

_CHROMIUM_FILES = ("History", "Bookmarks", "AccountBookmarks")


class BrowserProfile(Struct):
    browser: str
    name: str
    files: list[str]
    in_use: bool
    """The browser has it open, or else opened it last."""


def _data_folders(browser: Browser, system: System) -> list[Path]:
    folders, home = [browser.data_folder(system)], system.user_home
    if system.platform == "linux":
        snap, flatpak = home / "snap" / browser.commands[0], home / ".var/app" / browser.flatpak
        folders.append(flatpak / "config" / browser.linux_data)
        if browser.family == "firefox":
            folders += [root / ".mozilla/firefox" for root in (home, snap / "common", flatpak)]
        else:
            folders += [snap / "common" / browser.linux_data]
            folders += [snap / "current/.config" / browser.linux_data]
    return folders


def _existing(folder: Path, names: tuple[str, ...]) -> list[str]:
    # Unlike `Path.is_file`, this does not raise where the system denies a look.
    return [str(folder / name) for name in names if os.path.isfile(folder / name)]  # noqa: PTH113


def _chromium(browser: str, data: Path) -> Iterator[BrowserProfile]:
    state = {}
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        state = json.loads((data / "Local State").read_bytes())["profile"]
    for folder in sorted(data.glob("*")):
        files = _existing(folder, _CHROMIUM_FILES)
        if files and folder.name not in ("System Profile", "Guest Profile"):
            name = state.get("info_cache", {}).get(folder.name, {}).get("name", folder.name)
            yield BrowserProfile(
                browser, name, files, folder.name == state.get("last_used", "Default")
            )


def _last_written(folder: Path) -> float:
    return max(path.stat().st_mtime for path in folder.glob("places.sqlite*"))


def _firefox(browser: str, data: Path) -> Iterator[BrowserProfile]:
    listing = configparser.ConfigParser(interpolation=None, strict=False)
    with contextlib.suppress(configparser.Error, UnicodeError):
        listing.read(data / "profiles.ini", "utf-8-sig")
    names = {data / part["path"]: part.get("name") for part in listing.values() if "path" in part}
    defaults = {data / part["default"] for part in listing.values() if "default" in part}
    # Newer releases make profiles that the listing does not name.
    folders = {*names, *data.glob("*"), *data.glob("Profiles/*")}
    found = sorted(
        (folder for folder in folders if _existing(folder, ("places.sqlite",))),
        key=lambda f: ((f / "places.sqlite-wal").exists(), f in defaults, _last_written(f)),
        reverse=True,
    )
    for folder in found:
        name = names.get(folder) or folder.name
        yield BrowserProfile(browser, name, [str(folder / "places.sqlite")], folder is found[0])


def find_profiles(system: System | None = None) -> list[BrowserProfile]:
    """Of each browser, the one in use comes first."""
    system, profiles = system or System.current(), []
    for browser in BROWSERS:
        read = _firefox if browser.family == "firefox" else _chromium
        found = [p for data in _data_folders(browser, system) for p in read(browser.name, data)]
        profiles += sorted(found, key=lambda profile: not profile.in_use)
    if files := _existing(system.user_home / "Library/Safari", ("History.db",)):
        profiles.append(BrowserProfile("Safari", "Personal", files, True))
    return profiles
