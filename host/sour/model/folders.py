"""The folder of a URL, which bounds a crawl, a source and a book."""

import os
import re


def folder_of(canonical: str) -> str:
    """Up to the last slash of its path."""
    path = canonical.partition("#")[0].partition("?")[0]
    return path[: path.rfind("/") + 1]


def as_folder(canonical: str) -> str:
    """The folder that it may stand for: many sites serve `/docs/` as `/docs`."""
    folder = folder_of(canonical)
    return f"{canonical}/" if re.fullmatch(r"[^.?#]+", canonical[len(folder) :]) else folder


def common_folder(urls: list[str]) -> str:
    """The narrowest that holds them all."""
    return folder_of(os.path.commonprefix(urls))  # noqa: RUF071 - it is cut at a slash
