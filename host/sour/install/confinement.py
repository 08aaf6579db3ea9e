"""Recognises the sandboxes that hide the launcher from a browser."""

import sys
from pathlib import Path

from sour.install.browsers import BROWSERS
from sour.install.system import System
from sour.model.errors import SourError

_LONGEST_WRAPPER = 16_384
"""Ubuntu's /usr/bin/firefox and chromium-browser are short scripts that run the Snap."""


def confinement_of(program: Path) -> str | None:
    if program.parts[1:2] == ("snap",) or program.resolve().name == "snap":
        return "Snap"
    if "flatpak" in program.resolve().parts:
        return "Flatpak"
    if program.stat().st_size <= _LONGEST_WRAPPER:
        script = program.read_bytes()
        if b"/snap/bin/" in script:
            return "Snap"
        if b"flatpak run" in script:
            return "Flatpak"
    return None


def confined_browsers(system: System) -> list[str]:
    """Such as "Firefox (Snap)". Each kind keeps a folder in the home of a person who has run it."""
    if system.platform != "linux":
        return []
    found = []
    for browser in BROWSERS:
        kinds = {confinement_of(program) for program in browser.programs(system)}
        if (system.user_home / "snap" / browser.commands[0]).is_dir():
            kinds.add("Snap")
        if (system.user_home / ".var/app" / browser.flatpak).is_dir():
            kinds.add("Flatpak")
        found += [f"{browser.name} ({kind})" for kind in ("Snap", "Flatpak") if kind in kinds]
    return found


def refuse_confined_python() -> None:
    if "\\WindowsApps\\PythonSoftwareFoundation.Python." in sys.base_prefix:
        raise SourError(
            "unavailable",
            "The Microsoft Store's Python writes files and registry keys where browsers cannot "
            "see them. Install SOUR with a Python from python.org or from uv.",
        )
