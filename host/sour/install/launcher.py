"""The script that a browser runs to start the relay."""

import os
import shlex
import sys
from pathlib import Path

from sour.install.files import write_private
from sour.install.system import Platform
from sour.model.home import Home

ISOLATED = ("-E", "-P")
"""Python ignores PYTHONPATH and the current folder. `-I` would also hide `pip install --user`."""

_NOTICE = "Written by `sour setup`. Browsers run it to reach SOUR."


def launcher_path(home: Home, platform: Platform) -> Path:
    return home.root / ("sour-host.bat" if platform == "windows" else "sour-host")


def launcher_text(python: str, root: str, platform: Platform) -> str:
    """The variables are also cleared, since the daemon inherits the relay's environment."""
    arguments = " ".join([*ISOLATED, "-m", "sour.relay"])
    if platform == "windows":
        # Between quotes, with delayed expansion off, cmd.exe treats only % as special.
        python, root = python.replace("%", "%%"), root.replace("%", "%%")
        lines = [
            "@echo off",
            f"rem {_NOTICE}",
            "setlocal DisableDelayedExpansion",
            "chcp 65001 >nul 2>nul <nul",
            'set "PYTHONPATH="',
            'set "PYTHONHOME="',
            f'set "SOUR_HOME={root}"',
            f'"{python}" {arguments} %*',
        ]
        return "".join(f"{line}\r\n" for line in lines)
    lines = [
        "#!/bin/sh",
        f"# {_NOTICE}",
        "unset PYTHONPATH PYTHONHOME",
        f"export SOUR_HOME={shlex.quote(root)}",
        f'exec {shlex.quote(python)} {arguments} "$@"',
    ]
    return "".join(f"{line}\n" for line in lines)


def launcher_bytes(home: Home, platform: Platform) -> bytes:
    # Resolving sys.executable would lead out of the virtual environment.
    return os.fsencode(launcher_text(sys.executable, str(home.root), platform))


def write_launcher(home: Home, platform: Platform) -> Path:
    path = launcher_path(home, platform)
    write_private(path, launcher_bytes(home, platform), executable=True)
    return path
