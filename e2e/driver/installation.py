"""SOUR as a user has it: a wheel in its own environment, and a home folder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

import filelock
from uv import find_uv_bin

import sour
from sour.client.launch import stop_daemon
from sour.model.home import Home
from sour_schema.results import Profile

CHECKOUT = Path(__file__).resolve().parents[2]


def install_wheel(folder: Path) -> Path:
    """Build the wheel and install it under `folder`, if it is not there. Returns the command."""
    venv = folder / "venv"
    with filelock.FileLock(folder / "wheel.lock"):
        if not _command_in(venv):
            _install(folder, venv)
    command = _command_in(venv)
    assert command
    return Path(command)


def _command_in(venv: Path) -> str | None:
    return shutil.which("sour", path=sysconfig.get_path("scripts", "venv", {"base": venv}))


def _install(folder: Path, venv: Path) -> None:
    uv = find_uv_bin()
    subprocess.run([uv, "build", "-q", "--wheel", "-o", folder, CHECKOUT], check=True)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, venv], check=True)
    (wheel,) = folder.glob("*.whl")
    # The lock is named from the checkout, since uv splits this option's value at spaces.
    pinned = ["--constraints", "requirements.lock"]
    install = [uv, "pip", "install", "-q", *pinned, "--python", venv, wheel]
    subprocess.run(install, cwd=CHECKOUT, check=True)


class Installation:
    """One person's library, with a scratch HOME so that no real browser is touched."""

    def __init__(self, command: Path, folder: Path) -> None:
        self.command = command
        self.folder = folder
        self.home = Home(folder / "sour")
        self.user_home = folder / "user"
        self.user_home.mkdir(parents=True)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "PYTHON"))}
        self.env = inherited | {"SOUR_HOME": str(self.home.root), "HOME": str(self.user_home)}

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [self.command, *arguments], env=self.env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def report(self, *arguments: str | Path) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    def connect(self) -> "sour.Client":
        """The Python API. The installed command starts the daemon, so that it runs the wheel."""
        try:
            return sour.connect(self.home.root, start=False)
        except sour.SourError:
            self.run("status")
            return sour.connect(self.home.root, start=False)

    def stored(self, url: str) -> Profile | None:
        """The page's profile, if it has been visited."""
        with self.connect() as library:
            try:
                profile = library.show(url)
            except sour.SourError as error:
                if error.code != "not_found":
                    raise
                return None
        return profile if profile.visits else None

    def text_of(self, url: str) -> str:
        profile = self.stored(url)
        return f"{profile.text}\n{profile.other_text}".strip() if profile else ""

    def found(self, query: str) -> list[str]:
        with self.connect() as library:
            return [hit.url for hit in library.search(query, 100)]

    def stop(self) -> None:
        stop_daemon(self.home)
