"""The facts about a machine that decide where its browsers keep things."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Platform = Literal["linux", "macos", "windows"]

_PLATFORMS: dict[str, Platform] = {"darwin": "macos", "win32": "windows"}


@dataclass(frozen=True)
class System:
    platform: Platform
    user_home: Path
    environ: Mapping[str, str]

    @staticmethod
    def current() -> "System":
        return System(_PLATFORMS.get(sys.platform, "linux"), Path.home(), os.environ)

    def folder(self, variable: str, default: str) -> Path:
        """The folder that a variable names, or else `default` in the user's home."""
        return Path(self.environ.get(variable) or self.user_home / default)

    @property
    def has_screen(self) -> bool:
        return self.platform != "linux" or any(
            self.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
        )
