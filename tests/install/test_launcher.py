"""The launcher, run for real, and the Windows one as text."""

import pytest

from sour.install.extension import read_identity
from sour.install.handshake import say_hello
from sour.install.launcher import launcher_text
from sour.model.errors import SourError
from sour.model.home import shipped_extension
from sour.version import __version__

IDENTITY = read_identity(shipped_extension())


@pytest.mark.parametrize("name", ["two words", 'it\'s "$HOME" `id` 100% \\ é'])
def test_it_reaches_its_own_home_whatever_the_path_holds(user, tmp_path, monkeypatch, name):
    user.move_to(tmp_path / name)
    user.sour("setup", "--no-model")
    monkeypatch.setenv("SOUR_HOME", str(tmp_path / "other"))
    assert say_hello(user.home.root / "sour-host", IDENTITY).version == __version__
    assert user.home.database.exists()
    assert not (tmp_path / "other").exists()


def test_modules_in_the_current_folder_or_on_pythonpath_are_ignored(user, monkeypatch):
    user.sour("setup", "--no-model")
    # Browsers start a host in the folder that holds it.
    for module in ("sour", "msgspec", "websockets"):
        (user.home.root / f"{module}.py").write_text("raise SystemExit('shadowed')")
    monkeypatch.setenv("PYTHONPATH", str(user.home.root))
    assert say_hello(user.home.root / "sour-host", IDENTITY).version == __version__


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("echo 'No module named sour' >&2; exit 1", "No module named sour"),
        ("echo 'Welcome to your shell'", "stray output"),
        ("while read -r line; do :; done", "No answer came"),
    ],
)
def test_a_launcher_that_does_not_answer_is_explained(user, script, complaint):
    with pytest.raises(SourError, match=complaint):
        say_hello(user.install_program("launcher", script), IDENTITY, seconds=2)


def test_the_batch_file_is_silent_and_protects_its_paths():
    text = launcher_text(r"C:\A & B\100%\python.exe", r"C:\Users\é!\%TEMP%", "windows")
    lines = text.split("\r\n")
    assert lines[0] == "@echo off"
    assert "setlocal DisableDelayedExpansion" in lines
    assert r'set "SOUR_HOME=C:\Users\é!\%%TEMP%%"' in lines
    assert lines[-2] == r'"C:\A & B\100%%\python.exe" -E -P -m sour.relay %*'
