"""Writes, reads and removes the manifests that tell browsers how to start the host."""

from pathlib import Path

import msgspec

from sour.install import windows_registry
from sour.install.browsers import Family
from sour.install.extension import Identity
from sour.install.files import write_private
from sour.install.places import HOST_NAME, Place
from sour.model.home import Home


class HostManifest(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    description: str
    path: str
    type: str
    allowed_origins: tuple[str, ...] = ()
    allowed_extensions: tuple[str, ...] = ()

    def belongs_to(self, home: Home) -> bool:
        return Path(self.path).parent.resolve() == home.root.resolve()


def host_manifest(family: Family, launcher: Path, identity: Identity) -> HostManifest:
    return HostManifest(
        name=HOST_NAME,
        description="SOUR, a private memory of the web",
        path=str(launcher),
        type="stdio",
        allowed_origins=(identity.origin,) if family == "chromium" else (),
        allowed_extensions=(identity.firefox_id,) if family == "firefox" else (),
    )


def read_registration(place: Place) -> HostManifest | None:
    """What the browser would find there, or None if it would find nothing that it can use."""
    path = windows_registry.read_key(place.registry_key) if place.registry_key else place.manifest
    try:
        return msgspec.json.decode(Path(path).read_bytes(), type=HostManifest) if path else None
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def register(home: Home, place: Place, manifest: HostManifest) -> None:
    # The record comes first, so that no crash leaves a manifest that uninstalling would miss.
    others = [known for known in recorded_places(home) if known.location != place.location]
    write_private(record_path(home), _readable([*others, place]))
    write_private(Path(place.manifest), _readable(manifest))
    if place.registry_key:
        windows_registry.write_key(place.registry_key, place.manifest)


def unregister(place: Place) -> None:
    if place.registry_key:
        # The manifest is in the home, and other keys may still name it.
        windows_registry.delete_key(place.registry_key)
    else:
        Path(place.manifest).unlink()


def record_path(home: Home) -> Path:
    return home.root / "registrations.json"


def recorded_places(home: Home) -> list[Place]:
    """Where this home was registered. A damaged record must not block the setup that mends it."""
    try:
        return msgspec.json.decode(record_path(home).read_bytes(), type=list[Place])
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        return []


def _readable(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
