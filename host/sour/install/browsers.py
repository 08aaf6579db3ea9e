"""The browsers that SOUR knows, and where each keeps its program and its profiles."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sour.install.system import System

Family = Literal["chromium", "firefox"]


@dataclass(frozen=True)
class Browser:
    name: str
    family: Family
    commands: tuple[str, ...]
    """On Linux. The first is also the name of its Snap."""
    flatpak: str
    linux_data: str
    """Under ~/.config."""
    macos_app: str
    macos_data: str
    """Under ~/Library/Application Support."""
    windows_program: str
    """Under Program Files or %LOCALAPPDATA%."""
    windows_data: str
    """Under %LOCALAPPDATA%, or %APPDATA% for Firefox."""
    windows_key: str
    """Under HKEY_CURRENT_USER\\Software. Brave and Vivaldi read Chrome's."""

    def data_folder(self, system: System) -> Path:
        if system.platform == "macos":
            return system.user_home / "Library/Application Support" / self.macos_data
        if system.platform == "linux":
            return system.folder("XDG_CONFIG_HOME", ".config") / self.linux_data
        if self.family == "firefox":
            return system.folder("APPDATA", "AppData/Roaming") / self.windows_data
        return system.folder("LOCALAPPDATA", "AppData/Local") / self.windows_data

    def programs(self, system: System) -> list[Path]:
        """Its installed programs."""
        if system.platform == "linux":
            search = system.environ.get("PATH", "")
            return [Path(p) for name in self.commands if (p := shutil.which(name, path=search))]
        if system.platform == "macos":
            roots = [Path("/Applications"), system.user_home / "Applications"]
            inside = f"{self.macos_app}.app/Contents/MacOS/{self.macos_app}"
        else:
            names = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
            roots = [Path(system.environ[name]) for name in names if name in system.environ]
            inside = self.windows_program
        return [root / inside for root in roots if (root / inside).is_file()]

    def is_found(self, system: System) -> bool:
        folders = [self.data_folder(system)]
        if self.family == "firefox" and system.platform == "linux":
            folders.append(system.user_home / ".mozilla/firefox")
        return bool(self.programs(system)) or any(_holds_a_profile(f) for f in folders)


def _holds_a_profile(folder: Path) -> bool:
    # Installers, this one included, make the folder only to leave a host manifest in it.
    return folder.is_dir() and [p.name for p in folder.iterdir()] != ["NativeMessagingHosts"]


CHROME = Browser(
    name="Chrome",
    family="chromium",
    commands=("google-chrome", "google-chrome-stable"),
    flatpak="com.google.Chrome",
    linux_data="google-chrome",
    macos_app="Google Chrome",
    macos_data="Google/Chrome",
    windows_program="Google/Chrome/Application/chrome.exe",
    windows_data="Google/Chrome/User Data",
    windows_key=r"Google\Chrome",
)
CHROMIUM = Browser(
    name="Chromium",
    family="chromium",
    commands=("chromium", "chromium-browser"),
    flatpak="org.chromium.Chromium",
    linux_data="chromium",
    macos_app="Chromium",
    macos_data="Chromium",
    windows_program="Chromium/Application/chrome.exe",
    windows_data="Chromium/User Data",
    windows_key="Chromium",
)
EDGE = Browser(
    name="Edge",
    family="chromium",
    commands=("microsoft-edge", "microsoft-edge-stable"),
    flatpak="com.microsoft.Edge",
    linux_data="microsoft-edge",
    macos_app="Microsoft Edge",
    macos_data="Microsoft Edge",
    windows_program="Microsoft/Edge/Application/msedge.exe",
    windows_data="Microsoft/Edge/User Data",
    windows_key=r"Microsoft\Edge",
)
BRAVE = Browser(
    name="Brave",
    family="chromium",
    commands=("brave", "brave-browser", "brave-browser-stable"),
    flatpak="com.brave.Browser",
    linux_data="BraveSoftware/Brave-Browser",
    macos_app="Brave Browser",
    macos_data="BraveSoftware/Brave-Browser",
    windows_program="BraveSoftware/Brave-Browser/Application/brave.exe",
    windows_data="BraveSoftware/Brave-Browser/User Data",
    windows_key=CHROME.windows_key,
)
VIVALDI = Browser(
    name="Vivaldi",
    family="chromium",
    commands=("vivaldi", "vivaldi-stable"),
    flatpak="com.vivaldi.Vivaldi",
    linux_data="vivaldi",
    macos_app="Vivaldi",
    macos_data="Vivaldi",
    windows_program="Vivaldi/Application/vivaldi.exe",
    windows_data="Vivaldi/User Data",
    windows_key=CHROME.windows_key,
)
FIREFOX = Browser(
    name="Firefox",
    family="firefox",
    commands=("firefox", "firefox-esr", "firefox-developer-edition"),
    flatpak="org.mozilla.firefox",
    linux_data="mozilla/firefox",
    macos_app="Firefox",
    macos_data="Firefox",
    windows_program="Mozilla Firefox/firefox.exe",
    windows_data="Mozilla/Firefox",
    windows_key="Mozilla",
)
BROWSERS = (CHROME, CHROMIUM, EDGE, BRAVE, VIVALDI, FIREFOX)
