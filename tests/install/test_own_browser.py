"""Which browser `sour start` opens, and with what flags."""

from pathlib import Path

import pytest

from sour.install.browser_process import browser_flags
from sour.install.browsers import BRAVE, CHROMIUM
from sour.install.own_browser import Program, choose_browser
from sour.install.system import System
from sour.model.errors import SourError


def chosen(user):
    return choose_browser(System("linux", user.folder, user.environ))


def test_chrome_firefox_and_snaps_are_passed_over(user):
    user.install_program("google-chrome")
    user.install_program("firefox")
    user.install_program("chromium-browser", 'exec /snap/bin/chromium "$@"')
    with pytest.raises(SourError, match="Install Chromium"):
        chosen(user)
    brave = user.install_program("brave-browser")
    assert chosen(user) == Program(BRAVE, brave)


def test_the_newest_of_playwrights_builds_serves_when_chromium_is_not_installed(user):
    builds = {}
    for name in ("chromium-999", "chromium-1200", "chromium_headless_shell-1300"):
        builds[name] = user.folder / ".cache/ms-playwright" / name / "chrome-linux64/chrome"
        builds[name].parent.mkdir(parents=True)
        builds[name].touch()
    assert chosen(user) == Program(CHROMIUM, builds["chromium-1200"])
    installed = user.install_program("chromium")
    assert chosen(user).path == installed


def test_sour_browser_overrides_the_choice(user):
    user.install_program("chromium")
    brave = user.install_program("brave")
    user.environ["SOUR_BROWSER"] = "brave"
    assert chosen(user) == Program(BRAVE, brave)


@pytest.mark.parametrize("name", ["google-chrome", "firefox", "absent"])
def test_a_sour_browser_that_cannot_work_is_refused(user, name):
    user.install_program("google-chrome")
    user.install_program("firefox")
    user.environ["SOUR_BROWSER"] = name
    with pytest.raises(SourError, match=f"SOUR_BROWSER names {name}"):
        chosen(user)


@pytest.mark.parametrize("root", [True, False])
def test_the_sandbox_is_turned_off_for_root_alone(root):
    assert ("--no-sandbox" in browser_flags(Path("/p"), Path("/e"), [], root=root)) == root


def test_features_that_the_person_disables_are_added_to_ours():
    flags = browser_flags(Path("/p"), Path("/e"), ["--disable-features=Mine"], root=False)
    (features,) = (flag for flag in flags if flag.startswith("--disable-features="))
    assert {"Mine", "OptimizationHints"} <= set(features.partition("=")[2].split(","))


def test_a_comma_in_the_extensions_path_is_refused():
    with pytest.raises(SourError, match="comma"):
        browser_flags(Path("/p"), Path("/a,b/extension"), [], root=False)
