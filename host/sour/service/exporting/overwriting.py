"""Keeps a slip of the hand from destroying a file: `export` for `import`, or a wrong name."""

import contextlib
import gzip
import re
import zlib
from collections.abc import Callable
from pathlib import Path

from sour.model.errors import SourError
from sour.store import pages, statements
from sour.store.connections import Connections
from sour.store.forgetting import erasures

_EXPORT = re.compile(
    rb'\{"type":"cbl",|<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<META|\xef\xbb\xbfurl,title,added,'
    rb"|---\n(?:title: .*\n)?url: "
)


def is_export(path: Path) -> bool:
    """It begins as SOUR's own do. A browser's bookmarks have a comment on their second line."""
    for opener in (gzip.open, open):
        with (
            contextlib.suppress(gzip.BadGzipFile, EOFError, zlib.error),
            opener(path, "rb") as file,
        ):
            return _EXPORT.match(file.read(1 << 14)) is not None
    return False


def check_replaceable(db: Connections, path: Path, kind: str, fits: Callable[[Path], bool]) -> None:
    """Only an earlier file of its kind may be replaced, and not by a library never used."""
    if not path.is_file() or not path.stat().st_size:
        return
    if not fits(path):
        problem = f"is not an earlier {kind}"
    elif not (statements.last_number(db) or erasures(db) or pages.counts(db)[0]):
        problem = "this library is empty (`sour import` reads a file in)"
    else:
        return
    raise SourError("bad_input", f"{path} exists, and {problem}. Give another name, or delete it.")
