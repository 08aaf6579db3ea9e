"""`sour setup` and `sour uninstall`, run as a person runs them."""

import json
from pathlib import Path

import sour
from sour.client.launch import is_running
from sour.install.extension import read_identity
from sour.model.home import shipped_extension

CHROMIUM = ".config/chromium/NativeMessagingHosts"
FIREFOX = ".mozilla/native-messaging-hosts"


def manifest(user, folder):
    return json.loads((user.folder / folder / "org.sour.host.json").read_text())


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def test_it_registers_with_browsers_found_by_program_or_by_profile(user):
    user.install_program("chromium")
    (user.folder / ".config/vivaldi/Default").mkdir(parents=True)
    (user.folder / ".mozilla/firefox/default").mkdir(parents=True)
    (user.folder / ".config/microsoft-edge/NativeMessagingHosts").mkdir(parents=True)
    output = user.sour("setup", "--no-model").stdout
    assert user.manifests() == {CHROMIUM, FIREFOX, ".config/vivaldi/NativeMessagingHosts"}
    assert "Chromium, Vivaldi, Firefox" in output
    assert str(user.home.extension) in output
    assert "Load unpacked" in output and "about:debugging" in output


def test_each_manifest_admits_only_the_extension_in_its_browsers_own_terms(user):
    user.install_program("chromium")
    user.install_program("firefox")
    user.sour("setup", "--no-model")
    identity = read_identity(shipped_extension())
    chromium, firefox = manifest(user, CHROMIUM), manifest(user, FIREFOX)
    assert chromium.pop("allowed_origins") == [f"chrome-extension://{identity.chromium_id}/"]
    assert firefox.pop("allowed_extensions") == [identity.firefox_id]
    assert chromium == firefox
    assert (chromium["name"], chromium["type"]) == ("org.sour.host", "stdio")
    assert Path(chromium["path"]) == user.home.root / "sour-host"


def test_browser_dir_registers_with_that_folder_alone(user):
    user.install_program("chromium")
    user.sour("setup", "--no-model", "--browser-dir", "relative profile")
    assert user.manifests() == {"relative profile/NativeMessagingHosts"}


def test_it_says_so_when_it_finds_no_browser(user):
    assert "Found no browser" in user.sour("setup", "--no-model").stdout
    assert user.manifests() == set()


def test_a_second_setup_replaces_stale_extension_files(user):
    user.sour("setup", "--no-model")
    installed = contents(user.home.extension)
    (user.home.extension / "manifest.json").write_text("{}")
    (user.home.extension / "retired").mkdir()
    (user.home.extension / "retired/old.js").write_text("old")
    assert "Reload" in user.sour("setup", "--no-model").stdout
    assert contents(user.home.extension) == installed
    assert "Reload" not in user.sour("setup", "--no-model").stdout


def test_everything_it_writes_is_for_the_owner_alone(user):
    user.install_program("chromium")
    user.sour("setup", "--no-model", "--model", "some/model")
    written = [user.home.root, *user.home.root.rglob("*"), *(user.folder / ".config").rglob("*")]
    assert [path for path in written if path.stat().st_mode & 0o077] == []


def test_a_folder_that_cannot_be_written_is_named_in_one_line(user):
    (user.folder / "file").touch()
    assert str(user.folder / "file") in user.refusal("setup", "--no-model", "--browser-dir", "file")


def test_broken_settings_stop_it_before_it_changes_anything(user):
    user.install_program("chromium")
    user.home.create()
    user.home.settings.write_text("{")
    assert str(user.home.settings) in user.refusal("setup", "--no-model")
    assert user.manifests() == set()


def test_uninstall_removes_every_registration_and_keeps_the_library(user):
    user.install_program("chromium")
    user.install_program("firefox")
    user.sour("setup", "--no-model")
    user.sour("setup", "--no-model", "--browser-dir", "elsewhere")
    page = {"type": "page", "url": "https://example.org/", "html": "<title>Kept</title><p>Text"}
    (user.folder / "one.cbl").write_text(json.dumps(page))
    user.sour("import", "one.cbl")

    assert str(user.home.root) in user.sour("uninstall").stdout
    assert user.manifests() == set()
    assert not is_running(user.home)
    assert not user.home.extension.exists()
    with sour.connect(user.home.root) as library:
        assert library.show("https://example.org/").title == "Kept"


def test_uninstall_leaves_a_registration_that_another_home_took_over(user, tmp_path):
    user.install_program("chromium")
    first = user.home.root
    user.sour("setup", "--no-model")
    user.move_to(tmp_path / "second")
    assert f"in place of the one in {first}" in user.sour("setup", "--no-model").stdout
    user.move_to(first)
    user.sour("uninstall")
    assert Path(manifest(user, CHROMIUM)["path"]).parent == tmp_path / "second"


def test_uninstall_finds_the_usual_places_after_the_home_is_gone(user, tmp_path):
    user.install_program("firefox")
    user.sour("setup", "--no-model")
    user.home.root.rename(tmp_path / "gone")
    assert "Firefox" in user.sour("uninstall").stdout
    assert user.manifests() == set()
    assert not user.home.root.exists()
