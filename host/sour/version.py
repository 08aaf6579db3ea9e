"""The release number, which the extension's manifest repeats."""

__version__ = "0.1.0"


def parse_version(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))
