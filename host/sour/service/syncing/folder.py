"""The layout of the sync folder: a folder of CBL files for each machine."""

import gzip
import hashlib
import zlib
from pathlib import Path

from sour.service.library import Library

PREFIX = "sour-"
FORGOTTEN_FILE = "forgotten.cbl.gz"
SAID_FILE = "statements.cbl.gz"
PAGES_A_FILE = 256
"""A revisit rewrites one file, which should be a small upload."""


def pages_file(number: int) -> str:
    return f"pages-{number:05}.cbl.gz"


def machine_name(library: Library) -> str:
    """A copy of the home is another file, and so another machine."""
    mark = f"{library.db.state('library_id')} {library.home.database.stat().st_ino}"
    return PREFIX + hashlib.blake2b(mark.encode(), digest_size=5).hexdigest()


def other_machines(folder: Path, own: str) -> list[Path]:
    found = sorted(folder.glob(PREFIX + "[0-9a-f]" * 10))
    return [path for path in found if path.is_dir() and path.name != own]


def files_of(machine: Path) -> list[Path]:
    """With the copies that a sync program makes of a file in conflict, but not its drafts."""
    return sorted(path for path in machine.glob("*.cbl*.gz") if path.name[0] not in ".~")


def state_of(path: Path) -> str:
    """Empty if it is not there."""
    try:
        stat = path.stat()
    except FileNotFoundError:
        return ""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ino}"


def is_whole(path: Path) -> bool:
    """A file that is still being copied, or was damaged on its way, fails its checksum."""
    try:
        with gzip.open(path) as file:
            while file.read(1 << 20):
                pass
        return path.stat().st_size > 0
    except (OSError, EOFError, zlib.error):
        return False
