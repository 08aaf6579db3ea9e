"""SOUR: a private memory of the web. `connect` opens the person's library."""

import os
from typing import TYPE_CHECKING

from sour.model.errors import SourError
from sour.version import __version__

if TYPE_CHECKING:
    from sour.client.api import Client

__all__ = ["SourError", "__version__", "connect"]


def connect(home: str | os.PathLike[str] | None = None, *, start: bool = True) -> "Client":
    """Open the library in `home`, or the usual one, starting its daemon unless `start` is false."""
    from sour.client.api import Client  # The relay and the worker load this package too.

    return Client(home, start=start)
