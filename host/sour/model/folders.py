"""The folder of a URL, which bounds a crawl, a source and a book."""


def folder_of(canonical: str) -> str:
    """Up to the last slash of its path."""
    path = canonical.partition("#")[0].partition("?")[0]
    return path[: path.rfind("/") + 1]
