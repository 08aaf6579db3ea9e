"""Two questions that every reader of a parsed page asks."""

from resiliparse.parse.html import ElementNode


def select(root: ElementNode, selector: str) -> list[ElementNode]:
    # Iterating over the library's own list takes time quadratic in its length.
    return root.query_selector_all(selector).values()


def text_size(element: ElementNode) -> int:
    """How many characters it holds, spaces aside."""
    return len("".join((element.text or "").split()))
