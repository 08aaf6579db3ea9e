"""Who may ping, and how often anyone may ask."""

import re
import secrets
import threading
from collections import Counter, deque
from time import monotonic
from urllib.parse import quote

from sour.model.home import Home

DEFAULT_PORT = 8687


def token_of(home: Home, *, renew: bool = False) -> str:
    home.create()
    path = home.root / "ping-token"
    if renew or not path.is_file() or not path.read_text("utf-8").strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(24), "utf-8")
    return path.read_text("utf-8").strip()


def bookmarklet(service: str) -> str:
    """It holds no token. A browser undoes one level of percent signs before it runs it."""
    service = re.sub(r"['\\]", lambda found: quote(found[0]), service).replace("%", "%25")
    return (
        f"javascript:void(open('{service}/?url='+encodeURIComponent(location.href),"
        "'_blank','noopener'))"
    )


class RateLimit:
    """So many a minute, for each key. Any thread may use it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def admits(self, key: str = "") -> bool:
        with self._lock:
            now = monotonic()
            while self._recent and self._recent[0][0] < now - 60:
                old = self._recent.popleft()[1]
                self._counts[old] -= 1
                if not self._counts[old]:
                    del self._counts[old]
            if self._counts[key] >= self._most:
                return False
            self._recent.append((now, key))
            self._counts[key] += 1
            return True
