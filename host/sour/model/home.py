"""Where SOUR's files are."""

import os
from pathlib import Path

from sour.model.errors import SourError

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped_extension() -> Path:
    """The extension's source: inside the package in a wheel, beside `host/` in a checkout."""
    packaged = _PACKAGE / "extension"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "extension"


class Home:
    """The one folder that holds a person's library: `root`, `SOUR_HOME` or the system's place."""

    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        root = root or os.environ.get("SOUR_HOME")
        if not root:
            import platformdirs  # Imported late, since every command pays for start-up.

            root = platformdirs.user_data_dir("sour", appauthor=False)
        self.root = Path(root).expanduser().absolute()
        self.database = self.root / "library.db"
        self.backups = self.root / "backups"
        self.index = self.root / "index"
        self.models = self.root / "models"
        self.settings = self.root / "settings.json"
        self.extension = self.root / "extension"
        self.log = self.root / "daemon.log"
        self.run = self.root / "run"

    def create(self) -> None:
        """Make the folder, closed to other users."""
        try:
            for folder in (self.root, self.run):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                folder.chmod(0o700)
        except OSError as error:
            raise SourError(
                "storage",
                f"Cannot use {self.root} as SOUR's folder ({error.strerror}). "
                "Set SOUR_HOME to a folder that you can write to.",
            ) from error
