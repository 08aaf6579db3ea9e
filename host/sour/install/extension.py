"""Copies the extension into the home, and reads the ids that browsers know it by."""

import base64
import hashlib
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from sour.install.files import write_private
from sour.model.errors import SourError
from sour.model.home import Home, shipped_extension


@dataclass(frozen=True)
class Identity:
    version: str
    chromium_id: str
    firefox_id: str

    @property
    def origin(self) -> str:
        return f"chrome-extension://{self.chromium_id}/"


def chromium_id(key: str) -> str:
    """The first 128 bits of the public key's SHA-256, written with the letters a to p."""
    digest = hashlib.sha256(base64.b64decode(key)).hexdigest()
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])


def read_identity(folder: Path) -> Identity:
    path = folder / "manifest.json"
    try:
        manifest = json.loads(path.read_bytes())
        firefox_id = manifest["browser_specific_settings"]["gecko"]["id"]
        return Identity(manifest["version"], chromium_id(manifest["key"]), firefox_id)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SourError(
            "storage", f"{path} is missing or damaged. Install SOUR again and run `sour setup`."
        ) from error


def _contents(folder: Path) -> dict[Path, bytes]:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    # File managers leave hidden files, such as .DS_Store, in any folder that they show.
    return {file: (folder / file).read_bytes() for file in files if not file.name.startswith(".")}


def fingerprint(folder: Path) -> bytes:
    return hashlib.sha256(repr(sorted(_contents(folder).items())).encode()).digest()


def is_current(home: Home) -> bool:
    return _contents(home.extension) == _contents(shipped_extension())


def install_extension(home: Home) -> bool:
    """Make the home's copy equal to the shipped one. True if that changed an earlier copy.

    It goes file by file, since a browser drops an extension whose folder is gone for a moment.
    """
    wanted, present = _contents(shipped_extension()), _contents(home.extension)
    needed = {*wanted, *(folder for file in wanted for folder in file.parents)}
    for path in sorted(home.extension.rglob("*"), reverse=True):
        name = path.relative_to(home.extension)
        if path.is_dir() and not path.is_symlink():
            if name not in needed or name in wanted:
                shutil.rmtree(path)
        elif name not in wanted:
            path.unlink()
    for name, content in wanted.items():
        if present.get(name) != content:
            write_private(home.extension / name, content)
    return bool(present) and present != wanted
