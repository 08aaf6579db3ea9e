"""Undoes what setup did, and keeps the library."""

import shutil

from sour.client.launch import stop_daemon
from sour.install.files import changing_installation
from sour.install.launcher import launcher_path
from sour.install.places import Place, own_manifests, usual_places
from sour.install.registration import read_registration, record_path, recorded_places, unregister
from sour.install.system import System
from sour.model.home import Home


def remove_installation(home: Home, system: System) -> list[Place]:
    """Returns the registrations that it removed. Those that lead to another home stay."""
    if not home.root.is_dir():
        return _unregister_all(home, system)
    with changing_installation(home):
        removed = _unregister_all(home, system)
        for file in (launcher_path(home, system.platform), record_path(home)):
            file.unlink(missing_ok=True)
        for folder in (home.extension, own_manifests(home)):
            if folder.exists():
                shutil.rmtree(folder)
    # Last, so that a browser that is still open has no way to start it again.
    stop_daemon(home)
    return removed


def _unregister_all(home: Home, system: System) -> list[Place]:
    removed = []
    # The usual places are searched as well, since the record may have been deleted.
    for place in [*recorded_places(home), *usual_places(system, home)]:
        manifest = read_registration(place)
        if manifest and manifest.belongs_to(home):
            unregister(place)
            removed.append(place)
    return removed
