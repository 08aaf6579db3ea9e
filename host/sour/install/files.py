"""Writes files that only their owner can read, and that are never seen half written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from sour.model.drafts import draft_of
from sour.model.errors import SourError
from sour.model.home import Home


def make_private_folder(folder: Path) -> None:
    """Unlike `mkdir(parents=True)`, this closes the parents that it makes as well."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_private(path: Path, content: bytes, *, executable: bool = False) -> None:
    make_private_folder(path.parent)
    with draft_of(path) as draft:
        draft.write_bytes(content)
        draft.chmod(0o700 if executable else 0o600)


@contextmanager
def changing_installation(home: Home) -> Iterator[None]:
    """Let one process at a time change the installation, and explain what the system refuses."""
    home.create()
    try:
        with FileLock(home.run / "install.lock", mode=0o600):
            yield
    except OSError as error:
        path = error.filename2 or error.filename or home.root
        raise SourError(
            "storage",
            f"Cannot change {path} ({error.strerror}). "
            "Make it writable or move it away, then run the command again.",
        ) from error
