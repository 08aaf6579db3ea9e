"""Finds the words that a person searched for on the way to a page."""

from ada_url import URL, URLSearchParams

_PARAMETERS = ("q", "query", "search", "search_query", "wd", "text", "keywords", "s", "p")


def search_words(results_url: str) -> str | None:
    """The query in the URL of a page of search results, if it is one."""
    parameters = URLSearchParams(URL(results_url).search)
    for name in _PARAMETERS:
        # WordPress uses ?p= for a post's number.
        if parameters.has(name) and (value := parameters.get(name).strip()) and not value.isdigit():
            return str(value[:200])
    return None
