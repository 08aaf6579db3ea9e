"""Checks each link from the browser to the library, and names the fix for each broken one."""

from collections.abc import Iterator

import sour
from sour.install import check_files
from sour.install.checks import RUN_SETUP, Check, Diagnosis
from sour.install.extension import read_identity
from sour.install.handshake import CALLER, say_hello
from sour.install.launcher import launcher_path
from sour.install.system import System
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.settings import load_settings, model_folder, weights_file
from sour.version import __version__
from sour_schema.results import Status

_RESTART = "Run `sour stop`. The daemon starts again when it is needed."


def diagnose(home: Home, system: System) -> Diagnosis:
    checks = list(_checks(home, system))
    return Diagnosis(all(check.state != "broken" for check in checks), checks)


def _checks(home: Home, system: System) -> Iterator[Check]:
    """A check that depends on a broken link is left out, so that only causes are reported."""
    folder = check_files.check_home(home, system)
    yield folder
    if folder.state == "broken":
        return
    yield (settings := check_files.check_settings(home))
    yield (extension := check_files.check_extension(home))
    yield (launcher := check_files.check_launcher(home, system))
    yield from check_files.check_registrations(home, system)
    yield from check_files.check_confinement(system)
    if settings.state == "broken":
        return
    if "broken" not in (extension.state, launcher.state):
        yield _check_handshake(home, system)
    daemon, status = _check_daemon(home)
    yield daemon
    yield check_files.check_database(home)
    if status:
        yield _check_browser(home, status)
        yield _check_model(home, status)
        for warning in status.warnings:
            yield Check("warning", "broken", warning, f"{home.log} may tell more.")


def _check_handshake(home: Home, system: System) -> Check:
    try:
        welcome = say_hello(launcher_path(home, system.platform), read_identity(home.extension))
    except SourError as error:
        fix = f"Run `sour setup`. If that does not help, read {home.log}."
        return Check("handshake", "broken", error.message, fix)
    return Check("handshake", "ok", f"Host {welcome.version} answered through the launcher")


def _check_daemon(home: Home) -> tuple[Check, Status | None]:
    try:
        with sour.connect(home.root) as library:
            status = library.status()
    except SourError as error:
        return Check("daemon", "broken", error.message, f"Read {home.log}."), None
    if status.version != __version__:
        detail = f"It is version {status.version}, and this command is {__version__}."
        return Check("daemon", "note", detail, _RESTART), status
    detail = f"Process {status.pid}, with {status.pages:,} pages and {status.visits:,} visits"
    return Check("daemon", "ok", detail), status


def _check_browser(home: Home, status: Status) -> Check:
    browsers = [name for name in status.browsers if name != CALLER]
    if not browsers:
        fix = f"Open one and load the extension from {home.extension}, or run `sour start`."
        return Check("browser", "note", "No browser is connected.", fix)
    if status.paused:
        detail = f"{', '.join(browsers)} connected, but saving is paused."
        return Check("browser", "note", detail, "Resume it in the sidebar.")
    return Check("browser", "ok", f"{', '.join(browsers)} connected")


def _check_model(home: Home, status: Status) -> Check:
    name = load_settings(home).model
    if name is None:
        fix = "Run `sour setup --model NAME_OR_FOLDER` to search by meaning too."
        return Check("model", "note", "The settings name none.", fix)
    if not weights_file(model_folder(home, name)):
        detail = f"{name} is not installed, so SOUR works on words and links alone."
        return Check("model", "note", detail, RUN_SETUP)
    if status.model != name:
        fix = "See the warning below." if status.warnings else _RESTART
        return Check("model", "note", f"The daemon is not using {name}.", fix)
    return Check("model", "ok", name)
