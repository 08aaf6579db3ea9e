"""Takes out of a parsed page what a reader does not read."""

import re

from resiliparse.parse.html import ElementNode

from sour.extract.segments import text_of
from sour.model.dom import select, text_size
from sour_schema.limits import MAX_DEPTH

_NEVER_TEXT = (
    "script, style, noscript, template, svg, canvas, iframe, object, video, audio, noembed,"
    "noframes, textarea, select, datalist, input, output, dialog:not([open]),"
    '[contenteditable]:not([contenteditable="false" i]), [role="textbox"]'
)
_HIDDEN = (
    '[hidden]:not([hidden="until-found"]), [style*="display:none" i], [style*="display: none" i]'
)
_NAVIGATION = 'nav, menu, [role="navigation"], [role="menu"], [role="menubar"]'
_NAMED_LIKE_NAVIGATION = (
    "header, footer, :is(div, ul, ol, table, aside, section):is("
    '[class*="nav" i], [id*="nav" i], [class*="menu" i], [id*="menu" i], [class*="breadcrumb" i])'
)
_NAVIGATION_NAME = re.compile(r"(?<![a-z])nav(?!y|al)|nav(?![a-z])|menu|breadcrumb", re.IGNORECASE)
_SKIP_LINK = re.compile(r"skip|screen-reader|sr-only|visually-?hidden|jump to", re.IGNORECASE)
_LINKED = re.compile(r"<(a|button)[ >].*?</\1>", re.DOTALL)
_TOO_DEEP = "html" + " > *" * MAX_DEPTH
_MOST_PROSE_IN_NAVIGATION = 500
"""Characters outside links. With more, the tag was left open and has swallowed the page."""
_CAPTIONS = 120
"""Characters outside links, as in a bar that names the previous and the next page."""


def _has_less_prose(element: ElementNode, most: float) -> bool:
    """Whether it has fewer characters than that outside its links and buttons."""
    return (
        text_size(element) < most
        or len("".join(text_of(_LINKED.sub("", element.html)).split())) < most
    )


def _is_navigation(element: ElementNode) -> bool:
    if element.matches(_NAVIGATION):
        most: float = _MOST_PROSE_IN_NAVIGATION
    elif element.query_selector("h1") or not element.query_selector("a"):
        return False
    elif element.tag in ("header", "footer") and not element.closest("article, main, section"):
        most = min(text_size(element) / 2, _MOST_PROSE_IN_NAVIGATION)
    elif _NAVIGATION_NAME.search(f"{element.id} {element.class_name}"):
        most = max(_CAPTIONS, min(text_size(element) / 2, _MOST_PROSE_IN_NAVIGATION))
    else:
        return False
    return not element.query_selector("main, article") and _has_less_prose(element, most)


def flatten_deep_nesting(body: ElementNode) -> bool:
    """Reduce what lies past the depth limit to its text. True if there was any."""
    found = False
    for element in select(body, _TOO_DEEP):
        if element.first_element_child:
            remove_non_text(element)
            element.text = " ".join(node.value or "" for node in element if node.tag == "#text")
            found = True
    return found


def remove_non_text(root: ElementNode) -> None:
    """Remove code, drafts, form values and what is hidden."""
    for element in select(root, f"{_NEVER_TEXT}, {_HIDDEN}"):
        element.remove()


def remove_navigation(body: ElementNode) -> None:
    for link in select(body, 'a[href^="#"]'):
        if _SKIP_LINK.search(link.class_name or "") or _SKIP_LINK.match((link.text or "").strip()):
            link.remove()
    for element in select(body, f"{_NAVIGATION}, {_NAMED_LIKE_NAVIGATION}"):
        if element.closest("body") and _is_navigation(element):
            element.remove()
