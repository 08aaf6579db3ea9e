"""Where each browser looks for the host's manifest."""

from pathlib import Path

from msgspec import Struct

from sour.install.browsers import BRAVE, BROWSERS, CHROME, Browser, Family
from sour.install.system import System
from sour.model.home import Home

HOST_NAME = "org.sour.host"
_MANIFEST = f"{HOST_NAME}.json"
_HOSTS = "NativeMessagingHosts"


class Place(Struct, frozen=True, omit_defaults=True):
    browser: str
    """Its name, or the user-data folder that stands for it."""
    family: Family
    manifest: str
    registry_key: str | None = None
    """On Windows, the key under HKEY_CURRENT_USER that names the manifest."""
    browser_dir: str | None = None
    """The user-data folder, if it is not the browser's usual one."""

    @property
    def location(self) -> str:
        return f"HKCU\\{self.registry_key}" if self.registry_key else self.manifest


def own_manifests(home: Home) -> Path:
    """Windows has no folder for manifests: a registry key names a file that may be anywhere."""
    return home.root / "hosts"


def places_of(browser: Browser, system: System, home: Home) -> list[Place]:
    if system.platform == "windows":
        manifest = own_manifests(home) / browser.family / _MANIFEST
        key = rf"Software\{browser.windows_key}\{_HOSTS}\{HOST_NAME}"
        return [Place(browser.name, browser.family, str(manifest), key)]
    if browser.family == "firefox" and system.platform == "linux":
        folders = [system.user_home / ".mozilla/native-messaging-hosts"]
    elif browser.family == "firefox":
        folders = [system.user_home / "Library/Application Support/Mozilla" / _HOSTS]
    elif browser is BRAVE and system.platform == "macos":
        folders = [reader.data_folder(system) / _HOSTS for reader in (BRAVE, CHROME)]
    else:
        folders = [browser.data_folder(system) / _HOSTS]
    return [Place(browser.name, browser.family, str(folder / _MANIFEST)) for folder in folders]


def place_in(browser_dir: Path, system: System, home: Home) -> Place:
    """The place for one Chromium user-data folder."""
    if system.platform == "windows":
        # There the folder plays no part, and every Chromium browser falls back on Chrome's key.
        return places_of(CHROME, system, home)[0]
    folder = browser_dir.expanduser().resolve()
    manifest = str(folder / _HOSTS / _MANIFEST)
    return Place(str(folder), "chromium", manifest, browser_dir=str(folder))


def found_places(system: System, home: Home) -> list[Place]:
    return [p for b in BROWSERS if b.is_found(system) for p in places_of(b, system, home)]


def usual_places(system: System, home: Home) -> list[Place]:
    return [place for browser in BROWSERS for place in places_of(browser, system, home)]


def browser_names(places: list[Place]) -> str:
    return ", ".join(dict.fromkeys(place.browser for place in places))
