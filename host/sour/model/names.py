"""The names that a person gives: how they are kept, and when two are the same."""


def tidy(name: str) -> str:
    return " ".join(name.split())


def folded(name: str) -> str:
    """The same for names that differ only in letter case and spaces."""
    return tidy(name.casefold())
