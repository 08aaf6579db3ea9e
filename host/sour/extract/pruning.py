"""Takes out of a parsed page what a reader does not read."""

import re

from resiliparse.parse.html import ElementNode

from sour.extract.segments import text_of
from sour.model.dom import select, text_size
from sour_schema.limits import MAX_DEPTH

_DRAFTS = '[contenteditable]:not([contenteditable="false" i]), [role="textbox"], template'
_NOT_TEXT = (
    "script, style, noscript, svg, canvas, iframe, object, video, audio, noembed, noframes,"
    'textarea, select, datalist, input, output, [hidden]:not([hidden="until-found"])'
)
_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*([a-z-]+)", re.IGNORECASE)
_NAVIGATION = 'nav, menu, [role="navigation"], [role="menu"], [role="menubar"]'
_NAMED_LIKE_NAVIGATION = (
    "header, footer, :is(div, ul, ol, table, aside, section):is("
    '[class*="nav" i], [id*="nav" i], [class*="menu" i], [id*="menu" i], [class*="breadcrumb" i])'
)
_NAVIGATION_NAME = re.compile(r"(?<![a-z])nav(?!y|al)|nav(?![a-z])|menu|breadcrumb", re.IGNORECASE)
_SKIP_CLASS = re.compile(r"skip|screen-reader|sr-only|visually-?hidden", re.IGNORECASE)
_SKIP_WORDS = re.compile(r"\s*(?:skip|jump) (?:to|nav|main|content|links?\b)", re.IGNORECASE)
_LINKED = re.compile(r"<(a|button)[ >].*?</\1>", re.DOTALL)
_TOO_DEEP = "html" + " > *" * MAX_DEPTH
_MOST_PROSE_IN_NAVIGATION = 500
"""Characters outside links. With more, the tag was left open and has swallowed the page."""
_LINKS_IN_A_BAR = 3
_CAPTIONS = 120
"""Characters outside links, as in a bar that names the previous and the next page."""


def _has_less_prose(element: ElementNode, most: float) -> bool:
    """Whether it has fewer characters than that outside its links and buttons."""
    return (
        text_size(element) < most
        or len("".join(text_of(_LINKED.sub("", element.html)).split())) < most
    )


def _is_navigation(element: ElementNode) -> bool:
    if element.query_selector("main, article"):
        return False
    if element.matches(_NAVIGATION):
        return _has_less_prose(element, _MOST_PROSE_IN_NAVIGATION)
    most = min(text_size(element) / 2, _MOST_PROSE_IN_NAVIGATION)
    is_bar = len(element.query_selector_all("a")) >= _LINKS_IN_A_BAR
    if element.query_selector("h1" if is_bar else "h1, h2, h3"):
        return False
    if element.tag in ("header", "footer"):
        return not element.closest("article, main, section") and _has_less_prose(element, most)
    if is_bar and not element.query_selector("p, h2, h3, h4"):
        most = max(most, _CAPTIONS)
    named = _NAVIGATION_NAME.search(f"{element.id} {element.class_name}")
    return bool(named) and _has_less_prose(element, most)


def flatten_deep_nesting(body: ElementNode) -> bool:
    """Reduce what lies past the depth limit to its text. True if there was any."""
    found = False
    for element in select(body, _TOO_DEEP):
        if element.first_element_child:
            remove_drafts(element)
            remove_non_text(element)
            element.text = " ".join(node.value or "" for node in element if node.tag == "#text")
            found = True
    return found


def mark_hidden(body: ElementNode) -> None:
    """Say with the attribute what a style hides, as the extension does in what it sends."""
    for element in select(body, '[style*="none" i], dialog:not([open])'):
        displays = _DISPLAY.findall(element.getattr("style") or "")
        if displays[-1].lower() == "none" if displays else element.matches("dialog:not([open])"):
            element["hidden"] = ""


def remove_drafts(root: ElementNode) -> None:
    for element in select(root, _DRAFTS):
        element.remove()


def remove_non_text(root: ElementNode) -> None:
    """Remove code, form values and what is hidden."""
    for element in select(root, _NOT_TEXT):
        element.remove()


def remove_navigation(body: ElementNode) -> None:
    for link in select(body, 'a[href^="#"]'):
        if _SKIP_CLASS.search(link.class_name or "") or _SKIP_WORDS.match(link.text or ""):
            link.remove()
    for element in select(body, f"{_NAVIGATION}, {_NAMED_LIKE_NAVIGATION}"):
        if element.closest("body") and _is_navigation(element):
            element.remove()
