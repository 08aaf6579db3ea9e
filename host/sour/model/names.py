"""Names and other short texts: how they are kept, and when two are the same."""

import re

_QUOTES = re.compile('["“”„]')


def one_line(text: str) -> str:
    return " ".join(text.split())


def folded(name: str) -> str:
    """The same for names that differ only in letter case and spaces."""
    return one_line(name.casefold())


def unquoted(name: str) -> str:
    """As a query can hold it, which has no way to write a quotation mark inside a name."""
    return one_line(_QUOTES.sub(" ", name))
