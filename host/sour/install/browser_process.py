"""Starts a Chromium browser on a profile of SOUR's own, detached from the terminal."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from sour.install.extension import fingerprint, read_identity
from sour.install.files import write_private
from sour.model.errors import SourError

_WELCOME_PAGE = "manager/index.html?view=welcome"

_NOWHERE = "https://localhost:9"
"""For services with no switch. Browsers refuse port 9 before they open a connection."""

_QUIET_FEATURES = (
    "AimEnabled",
    "AimServerEligibilityEnabled",
    "AimServerRequestOnStartupEnabled",
    "AutofillServerCommunication",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
)
_QUIET_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--no-pings",
    "--hide-crash-restore-bubble",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    f"--component-updater=url-source={_NOWHERE}",
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
)
_DISABLE_FEATURES = "--disable-features="


def browser_flags(profile: Path, extension: Path, extra: Sequence[str], *, root: bool) -> list[str]:
    if "," in str(extension):
        raise SourError(
            "bad_input",
            f"A browser cannot be started with {extension}, since it splits the path at commas. "
            "Set SOUR_HOME to a path without one.",
        )
    # Chromium heeds only the last of these, so the person's features are merged with ours.
    theirs = [flag for flag in extra if flag.startswith(_DISABLE_FEATURES)]
    features = [*_QUIET_FEATURES, *(flag.removeprefix(_DISABLE_FEATURES) for flag in theirs)]
    return [
        f"--user-data-dir={profile}",
        f"--load-extension={extension}",
        *_QUIET_FLAGS,
        _DISABLE_FEATURES + ",".join(features),
        # Chromium refuses to run its sandbox as root.
        *(["--no-sandbox"] if root else []),
        *(flag for flag in extra if flag not in theirs),
    ]


def launch(
    program: Path, profile: Path, extension: Path, extra: Sequence[str], log: Path
) -> subprocess.Popen[bytes]:
    root = sys.platform != "win32" and os.geteuid() == 0
    # The extension takes this tab for its greeting, and reloads it if it opened too early.
    welcome = read_identity(extension).origin + _WELCOME_PAGE
    command = [str(program), *browser_flags(profile, extension, extra, root=root), welcome]
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    _drop_stale_worker(profile, extension)
    write_private(log, b"")
    with log.open("ab") as output:
        try:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=detached,
            )
        except OSError as error:
            raise SourError(
                "no_browser",
                f"Cannot run {program} ({error.strerror}). Name another browser in SOUR_BROWSER.",
            ) from error


def _drop_stale_worker(profile: Path, extension: Path) -> None:
    """Chromium keeps running its stored copy of the background until the version number changes."""
    stamp, current = profile / "sour-extension.sha256", fingerprint(extension)
    if not stamp.exists() or stamp.read_bytes() != current:
        shutil.rmtree(profile / "Default/Service Worker", ignore_errors=True)
        write_private(stamp, current)


def is_open(profile: Path) -> bool:
    """Whether a browser holds the profile, going by the marks that Chromium itself checks."""
    if sys.platform == "win32":
        return (profile / "lockfile").exists()
    with socket.socket(socket.AF_UNIX) as probe:
        try:
            # The link's target is short enough for a socket address. The link may not be.
            probe.connect(str((profile / "SingletonSocket").readlink()))
        except OSError:
            return False
    return True
