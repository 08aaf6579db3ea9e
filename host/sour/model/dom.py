"""What every reader of markup needs."""

from resiliparse.parse.html import ElementNode


def select(root: ElementNode, selector: str) -> list[ElementNode]:
    # Iterating over the library's own list takes time quadratic in its length.
    return root.query_selector_all(selector).values()


def text_size(element: ElementNode) -> int:
    """How many characters it holds, spaces aside."""
    return len("".join((element.text or "").split()))


def first_tags(markup: str, count: int) -> str:
    """The markup up to that many tags. Parsing costs by the tag far more than by the character."""
    if markup.count("<") <= count:
        return markup
    return markup[: -len(markup.split("<", count + 1)[-1]) - 1]
