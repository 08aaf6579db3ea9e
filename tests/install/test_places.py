"""Where each system's browsers look for the host, as pure values."""

from pathlib import Path

import pytest

from sour.install.browsers import BRAVE, BROWSERS, CHROMIUM, EDGE
from sour.install.own_browser import Program
from sour.install.places import place_in, places_of
from sour.install.setup import ModelChoice, set_up
from sour.install.start import places_for
from sour.install.system import System
from sour.model.errors import SourError
from sour.model.home import Home

HOME = Home("/library")
LINUX = System("linux", Path("/u"), {})
MACOS = System("macos", Path("/u"), {})
WINDOWS = System("windows", Path("/u"), {})


def folders(system, under):
    return {
        browser.name: [
            Path(place.manifest).parent.relative_to(under).as_posix()
            for place in places_of(browser, system, HOME)
        ]
        for browser in BROWSERS
    }


def test_linux_manifests_go_in_each_browsers_folder():
    assert folders(LINUX, "/u") == {
        "Chrome": [".config/google-chrome/NativeMessagingHosts"],
        "Chromium": [".config/chromium/NativeMessagingHosts"],
        "Edge": [".config/microsoft-edge/NativeMessagingHosts"],
        "Brave": [".config/BraveSoftware/Brave-Browser/NativeMessagingHosts"],
        "Vivaldi": [".config/vivaldi/NativeMessagingHosts"],
        "Firefox": [".mozilla/native-messaging-hosts"],
    }


def test_xdg_config_home_moves_the_chromium_folders_but_not_firefoxs():
    moved = folders(System("linux", Path("/u"), {"XDG_CONFIG_HOME": "/u/etc"}), "/u")
    assert moved["Chromium"] == ["etc/chromium/NativeMessagingHosts"]
    assert moved["Firefox"] == [".mozilla/native-messaging-hosts"]


def test_macos_manifests_go_in_application_support_and_brave_also_gets_chromes():
    assert folders(MACOS, "/u/Library/Application Support") == {
        "Chrome": ["Google/Chrome/NativeMessagingHosts"],
        "Chromium": ["Chromium/NativeMessagingHosts"],
        "Edge": ["Microsoft Edge/NativeMessagingHosts"],
        "Brave": [
            "BraveSoftware/Brave-Browser/NativeMessagingHosts",
            "Google/Chrome/NativeMessagingHosts",
        ],
        "Vivaldi": ["Vivaldi/NativeMessagingHosts"],
        "Firefox": ["Mozilla/NativeMessagingHosts"],
    }


@pytest.mark.parametrize(
    ("name", "vendor", "family"),
    [
        ("Chrome", r"Google\Chrome", "chromium"),
        ("Chromium", "Chromium", "chromium"),
        ("Edge", r"Microsoft\Edge", "chromium"),
        ("Brave", r"Google\Chrome", "chromium"),
        ("Vivaldi", r"Google\Chrome", "chromium"),
        ("Firefox", "Mozilla", "firefox"),
    ],
)
def test_windows_keys_name_a_manifest_in_the_home(name, vendor, family):
    (place,) = places_of(next(b for b in BROWSERS if b.name == name), WINDOWS, HOME)
    assert place.location == rf"HKCU\Software\{vendor}\NativeMessagingHosts\org.sour.host"
    assert Path(place.manifest) == HOME.root / "hosts" / family / "org.sour.host.json"


def test_a_user_data_folder_on_windows_means_chromes_key():
    assert r"\Google\Chrome" in place_in(Path("/profile"), WINDOWS, HOME).location


def test_brave_is_started_with_its_usual_registration_and_chromium_with_the_profiles():
    def places(browser):
        return places_for(Program(browser, Path("/program")), Path("/profile"), LINUX, HOME)

    assert places(BRAVE) == places_of(BRAVE, LINUX, HOME)
    assert places(CHROMIUM) == [place_in(Path("/profile"), LINUX, HOME)]


def test_chromium_on_windows_is_started_with_chromes_key_too():
    places = places_for(Program(CHROMIUM, Path("/program")), Path("/profile"), WINDOWS, HOME)
    assert [place.registry_key.split("\\")[1] for place in places] == ["Chromium", "Google"]


def test_the_microsoft_stores_python_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    prefix = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_3.13.0.0_x64"
    monkeypatch.setattr("sys.base_prefix", prefix)
    with pytest.raises(SourError, match="Microsoft Store"):
        set_up(Home(tmp_path / "home"), WINDOWS, [], ModelChoice(download=False), print)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("platform", "file"),
    [
        ("macos", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
        ("windows", "Programs/Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_programs_are_found_where_macos_and_windows_install_them(tmp_path, platform, file):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).touch()
    system = System(platform, tmp_path, {"PROGRAMFILES(X86)": str(tmp_path / "Programs")})
    assert tmp_path / file in EDGE.programs(system)
