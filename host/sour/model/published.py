"""Where the sites of published directories are kept, and what their files are called."""

import hashlib
import re
from pathlib import Path

from sour.model.home import Home
from sour.model.names import folded

DIRECTORY_FILE = "directory.jsonld"


def published_folder(home: Home) -> Path:
    """All that is in it is public."""
    return home.root / "published"


def slug(name: str) -> str:
    """Safe in any URL and on any disk, and different for names that differ but for case."""
    name = folded(name)
    words = re.findall("[a-z0-9]+", name[:60])
    if " ".join(words) != name:
        words.append(hashlib.blake2b(name.encode(), digest_size=5).hexdigest())
    return "-".join(words)
