"""The folder of a URL, which bounds a crawl, a source and a book."""

import os


def folder_of(canonical: str) -> str:
    """Up to the last slash of its path."""
    path = canonical.partition("#")[0].partition("?")[0]
    return path[: path.rfind("/") + 1]


def common_folder(urls: list[str]) -> str:
    """The narrowest that holds them all."""
    return folder_of(os.path.commonprefix(urls))  # noqa: RUF071 - it is cut at a slash
