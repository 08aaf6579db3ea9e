"""Local files and folders, for a crawl that the person began in one."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from sour.conceptualize.urls import canonical_url


def path_of(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path))


def url_of(path: Path) -> str:
    return canonical_url(path.as_uri() + "/" * (path.is_dir() and path != path.parent))


def may_read(url: str, folder: str, home: Path) -> bool:
    """Only what truly lies in the folder, links resolved, and nothing hidden or of the library."""
    path, root = path_of(url).resolve(), path_of(folder).resolve()
    if urlsplit(url).netloc or not path.is_relative_to(root) or path.is_relative_to(home.resolve()):
        return False
    return not any(part.startswith(".") for part in path.relative_to(root).parts)


def entries(folder: Path) -> list[str]:
    """A link to a folder is left out, since it is a second name for one, or a loop."""
    paths = sorted(folder.iterdir(), key=lambda path: (path.stem != "index", path.name))
    return [
        url_of(path)
        for path in paths
        if not path.name.startswith(".") and not (path.is_dir() and path.is_symlink())
    ]
