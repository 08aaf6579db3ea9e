"""Sets SOUR up: the extension, the launcher, the registrations and the model."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sour.client.launch import stop_daemon
from sour.install.confinement import refuse_confined_python
from sour.install.extension import install_extension, read_identity
from sour.install.files import changing_installation
from sour.install.launcher import write_launcher
from sour.install.model import fetch_model, model_setting
from sour.install.places import Place, browser_names
from sour.install.registration import host_manifest, read_registration, register
from sour.install.system import System
from sour.model.errors import SourError
from sour.model.home import Home, shipped_extension
from sour.model.settings import load_settings, model_folder, save_settings, weights_file

Say = Callable[[str], None]
"""Takes each line of the account as it happens, since a download can be slow."""

_WORDS_ONLY = "SOUR works on words and links alone"


@dataclass(frozen=True)
class ModelChoice:
    name_or_folder: str | None = None
    """None keeps the one in the settings."""
    download: bool = True


def set_up(home: Home, system: System, places: list[Place], model: ModelChoice, say: Say) -> None:
    # What can be refused is read first, so that a refusal changes nothing.
    refuse_confined_python()
    settings = load_settings(home)
    wanted = settings.model if model.name_or_folder is None else model_setting(model.name_or_folder)
    identity = read_identity(shipped_extension())

    changed = wanted != settings.model
    with changing_installation(home):
        if install_extension(home):
            say("Updated the extension. Reload it on the extensions page of each browser.")
        launcher = write_launcher(home, system.platform)
        for place in places:
            earlier = read_registration(place)
            register(home, place, host_manifest(place.family, launcher, identity))
            if earlier and not earlier.belongs_to(home):
                other = Path(earlier.path).parent
                say(f"{place.browser} now uses this library in place of the one in {other}.")
        if changed:
            settings.model = wanted
            save_settings(home, settings)
    if places:
        say(f"Registered SOUR with {browser_names(places)}.")

    fetched = _provide_model(home, wanted, model.download, say)
    if (changed or fetched) and stop_daemon(home):
        say("Stopped the running host. It takes up the model when it is next needed.")


def _provide_model(home: Home, name: str | None, download: bool, say: Say) -> bool:
    """True if the model has just arrived."""
    if name is None:
        say(f"The settings name no model, so {_WORDS_ONLY}.")
    elif weights_file(model_folder(home, name)):
        say(f"The model {name} is in place.")
    elif not download:
        say(f"Skipped the model. {_WORDS_ONLY} until you run `sour setup` without --no-model.")
    else:
        if not Path(name).is_absolute():
            say(f"Downloading the model {name} from Hugging Face, once. It runs on this machine.")
        try:
            say(f"Saved the model in {fetch_model(home, name)}.")
        except SourError as error:
            say(f"{error} Until then {_WORDS_ONLY}.")
        else:
            return True
    return False


def loading_steps(home: Home, places: list[Place]) -> list[str]:
    """How to load the extension, in the kinds of browser that were registered."""
    if not places:
        return [
            "Found no browser. Install one and run `sour setup` again, "
            "or name a Chromium user-data folder with --browser-dir."
        ]
    families = {place.family for place in places}
    steps = ["", "Now load the extension from this folder:", f"  {home.extension}", ""]
    if "chromium" in families:
        steps += [
            "In Chrome, Chromium, Edge, Brave or Vivaldi: open chrome://extensions, turn on",
            '  "Developer mode", choose "Load unpacked" and pick the folder.',
        ]
    if "firefox" in families:
        steps += [
            'In Firefox: open about:debugging#/runtime/this-firefox, choose "Load Temporary',
            '  Add-on" and pick manifest.json in the folder. It stays until Firefox closes.',
        ]
    return [*steps, "", "`sour doctor` then checks that everything is connected."]
