"""`sour doctor` on an installation that is broken one link at a time."""

import json
import shlex
import shutil
import time

import pytest

import sour
from sour.client.launch import stop_daemon

MANIFEST = ".config/chromium/NativeMessagingHosts/org.sour.host.json"


@pytest.fixture
def installed(user):
    user.install_program("chromium")
    user.sour("setup", "--no-model")
    return user


def names(checks):
    return [check["name"] for check in checks]


def edit_json(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def lose_python(user):
    (user.home.root / "sour-host").write_text("#!/bin/sh\nexec /no/such/python -m sour.relay\n")


DAMAGE = {
    "open home": ("home", lambda u: u.home.root.chmod(0o755)),
    "no extension": ("extension", lambda u: shutil.rmtree(u.home.extension)),
    "old extension": (
        "extension",
        lambda u: edit_json(u.home.extension / "manifest.json", version="0.0.1"),
    ),
    "stale extension file": ("extension", lambda u: (u.home.extension / "old.js").touch()),
    "no launcher": ("launcher", lambda u: (u.home.root / "sour-host").unlink()),
    "launcher not executable": ("launcher", lambda u: (u.home.root / "sour-host").chmod(0o600)),
    "python gone": ("handshake", lose_python),
    "no manifest": ("registration", lambda u: (u.folder / MANIFEST).unlink()),
    "garbled manifest": ("registration", lambda u: (u.folder / MANIFEST).write_bytes(b"\xff{")),
    "wrong id": ("registration", lambda u: edit_json(u.folder / MANIFEST, allowed_origins=["x"])),
    "other home": ("registration", lambda u: edit_json(u.folder / MANIFEST, path="/x/sour-host")),
}


def test_a_sound_installation_passes_with_notes_for_no_browser_and_no_model(installed):
    checks = installed.doctor()
    assert names(checks["ok"]) == [
        "home",
        "settings",
        "extension",
        "launcher",
        "registration",
        "handshake",
        "daemon",
        "database",
    ]
    assert names(checks["note"]) == ["browser", "model"]


@pytest.mark.parametrize(("link", "damage"), DAMAGE.values(), ids=DAMAGE)
def test_it_blames_the_broken_link_alone_and_its_fix_works(installed, link, damage):
    damage(installed)
    (check,) = installed.doctor(status=1)["broken"]
    assert check["name"] == link
    assert "`sour setup`" in check["fix"]
    installed.sour("setup", "--no-model")
    assert installed.doctor()["broken"] == []


def test_before_setup_it_fails_in_one_line_and_makes_nothing(user):
    assert "Run `sour setup`" in user.refusal("doctor")
    assert not user.home.root.exists()


def test_broken_settings_are_named(installed):
    installed.home.settings.write_text('{"modle": null}')
    (check,) = installed.doctor(status=1)["broken"]
    assert check["name"] == "settings"
    assert "modle" in check["detail"]


def test_a_damaged_database_is_named_and_left_as_it_is(installed):
    installed.doctor()
    stop_daemon(installed.home)
    installed.home.database.write_bytes(b"not a database" * 1000)
    assert "database" in names(installed.doctor(status=1)["broken"])
    assert installed.home.database.read_bytes() == b"not a database" * 1000


def test_the_daemons_warning_about_a_model_that_does_not_load_is_passed_on(installed):
    (installed.folder / "model").mkdir()
    for file in ("tokenizer.json", "model.onnx"):
        (installed.folder / "model" / file).write_text("garbage")
    installed.sour("setup", "--model", "model")
    deadline = time.monotonic() + 30
    with sour.connect(installed.home.root) as library:
        while not library.status().warnings and time.monotonic() < deadline:
            time.sleep(0.1)
    checks = installed.doctor(status=1)
    (check,) = checks["broken"]
    assert check["name"] == "warning"
    assert "does not load" in check["detail"]
    assert "model" not in names(checks["ok"])


def test_a_browser_that_setup_was_not_asked_to_cover_is_only_a_note(user):
    user.install_program("firefox")
    user.sour("setup", "--no-model", "--browser-dir", "profile")
    assert "Firefox is not registered." in [check["detail"] for check in user.doctor()["note"]]


def test_the_fix_for_a_named_folder_repeats_the_folder(user):
    profile = user.folder / "my profile"
    user.sour("setup", "--no-model", "--browser-dir", profile)
    shutil.rmtree(profile / "NativeMessagingHosts")
    (check,) = user.doctor(status=1)["broken"]
    assert shlex.split(check["fix"].split("`")[1])[2:] == ["--browser-dir", str(profile)]


def test_snap_and_flatpak_browsers_are_pointed_out(installed):
    installed.install_program("firefox", 'exec /snap/bin/firefox "$@"')
    (installed.folder / ".var/app/com.brave.Browser").mkdir(parents=True)
    notes = [check["detail"] for check in installed.doctor()["note"] if check["name"] == "sandbox"]
    assert [note.partition(" runs")[0] for note in notes] == ["Brave (Flatpak)", "Firefox (Snap)"]
