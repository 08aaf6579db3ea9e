"""Logs a failure without its message, which may quote a page or a URL."""

import logging
import traceback
from pathlib import Path

log = logging.getLogger("sour")


def log_failure(doing: str, error: BaseException) -> None:
    places = [
        f"{Path(f.filename).name}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)
    ]
    kind = getattr(error, "sqlite_errorname", type(error).__name__)
    log.error("%s failed: %s at %s", doing, kind, " > ".join(places))
