"""Checks what lies on disk, without starting anything."""

import os
import shlex
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

from sour.install.checks import RUN_SETUP, Check
from sour.install.confinement import confined_browsers
from sour.install.extension import is_current, read_identity
from sour.install.launcher import launcher_bytes, launcher_path
from sour.install.places import Place, found_places
from sour.install.registration import host_manifest, read_registration, recorded_places
from sour.install.system import System
from sour.model.errors import SourError
from sour.model.home import Home, shipped_extension
from sour.model.settings import load_settings
from sour.store.reading_only import read_only
from sour.version import __version__

_RELOAD = "Run `sour setup`, then reload the extension in each browser."


def check_home(home: Home, system: System) -> Check:
    if not home.root.is_dir():
        return Check("home", "broken", f"There is no folder {home.root}.", RUN_SETUP)
    if not os.access(home.root, os.R_OK | os.W_OK | os.X_OK):
        fix = "Make it yours, or set SOUR_HOME to another folder."
        return Check("home", "broken", f"You cannot write to {home.root}.", fix)
    if system.platform != "windows" and home.root.stat().st_mode & 0o077:
        return Check("home", "broken", f"{home.root} is open to other users.", RUN_SETUP)
    return Check("home", "ok", str(home.root))


def check_settings(home: Home) -> Check:
    try:
        load_settings(home)
    except SourError as error:
        return Check("settings", "broken", error.message, f"Mend or delete {home.settings}.")
    return Check("settings", "ok", str(home.settings) if home.settings.exists() else "The defaults")


def check_extension(home: Home) -> Check:
    try:
        version = read_identity(home.extension).version
    except SourError:
        return Check("extension", "broken", f"{home.extension} is missing or damaged.", RUN_SETUP)
    if version != __version__:
        detail = f"It is version {version}, and the host is {__version__}."
        return Check("extension", "broken", detail, _RELOAD)
    if not is_current(home):
        return Check("extension", "broken", "Its files differ from the shipped ones.", _RELOAD)
    return Check("extension", "ok", f"Version {version} in {home.extension}")


def check_launcher(home: Home, system: System) -> Check:
    path = launcher_path(home, system.platform)
    if not path.is_file():
        return Check("launcher", "broken", f"{path} is missing.", RUN_SETUP)
    if not os.access(path, os.X_OK):
        return Check("launcher", "broken", f"{path} is not executable.", RUN_SETUP)
    if path.read_bytes() != launcher_bytes(home, system.platform):
        # Another Python may serve just as well. The handshake tells.
        detail = f"{path} is not the one that this installation ({sys.executable}) writes."
        return Check("launcher", "note", detail, RUN_SETUP)
    return Check("launcher", "ok", str(path))


def check_registrations(home: Home, system: System) -> Iterator[Check]:
    """A browser that setup was never asked to cover is a note, as long as another is covered."""
    found = found_places(system, home)
    recorded = recorded_places(home)
    named = [place for place in recorded if place.browser_dir and Path(place.browser_dir).is_dir()]
    promised = {place.location for place in recorded}
    places = list(dict.fromkeys([*found, *named]))
    if not places:
        fix = "Install a browser and run `sour setup`."
        yield Check("registration", "broken", "No browser was found.", fix)
    faults = {place: _fault(place, home, system) for place in places}
    for place, fault in faults.items():
        if fault is None:
            detail = place.location if place.browser_dir else f"{place.browser}: {place.location}"
            yield Check("registration", "ok", detail)
            continue
        option = f" --browser-dir {shlex.quote(place.browser_dir)}" if place.browser_dir else ""
        spare = place.location not in promised and None in faults.values()
        fix = f"Run `sour setup{option}`."
        yield Check("registration", "note" if spare else "broken", f"{place.browser} {fault}", fix)


def _fault(place: Place, home: Home, system: System) -> str | None:
    manifest = read_registration(place)
    launcher = launcher_path(home, system.platform)
    if manifest is None:
        return "is not registered."
    if not manifest.belongs_to(home):
        return f"uses the library in {Path(manifest.path).parent}."
    # Its own folder is used, because one home can be reached by several paths.
    launcher = Path(manifest.path).with_name(launcher.name)
    if manifest != host_manifest(place.family, launcher, read_identity(shipped_extension())):
        return f"has an outdated or altered manifest at {place.location}."
    return None


def check_confinement(system: System) -> Iterator[Check]:
    for name in confined_browsers(system):
        yield Check(
            "sandbox",
            "note",
            f"{name} runs in a sandbox that may keep it from starting the host.",
            "If it does not connect, install the browser from its maker's own package.",
        )


def check_database(home: Home) -> Check:
    if not home.database.exists():
        return Check("database", "note", "There is none yet. The daemon makes it when it starts.")
    try:
        with read_only(home.database) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        return Check(
            "database",
            "broken",
            f"{home.database} cannot be read ({' '.join(verdict.split())}).",
            "Make sure that the disk has room, and close any other program that has it open. "
            "If it is damaged, run `sour stop`, then restore it from a backup.",
        )
    return Check("database", "ok", str(home.database))
