"""Decides from its markup whether a page is private."""

from resiliparse.parse.html import ElementNode

from sour.model.dom import select, text_size
from sour.model.names import one_line
from sour.privacy.shipped import SHIPPED, shared_pattern

_SIGNS = SHIPPED.page
_SIGN_OUT_TARGET = shared_pattern(_SIGNS.sign_out_target)
_SIGN_OUT_LABEL = shared_pattern(_SIGNS.sign_out_label)

FORM_REASON = "it is a sign-in or payment form"
SIGNED_IN_REASON = "it is a signed-in page that asks not to be stored"
NO_STORE_FILE_REASON = "it is a file that asks not to be stored"


def _length_without(body: ElementNode, left_out: str) -> int:
    """How many characters, spaces aside, stand outside the elements that match a selector."""
    return text_size(body) - sum(
        text_size(element)
        for element in select(body, left_out)
        if not (element.parent_element and element.parent_element.closest(left_out))
    )


def _is_mainly_a_form(body: ElementNode) -> bool:
    fields = [
        field for field in select(body, _SIGNS.secret_fields) if not field.closest("[hidden]")
    ]
    if not fields:
        return False
    article = body.query_selector("article")
    beside = all(
        field.closest(_SIGNS.beside_the_content) or (article and not field.closest("main, article"))
        for field in fields
    )
    # Some frameworks wrap a whole article in one form, so its prose counts if the field is beside.
    left_out = f"{_SIGNS.not_prose}, {_SIGNS.beside_the_content}" + ("" if beside else ", form")
    least = _SIGNS.least_prose_with_form_beside if beside else _SIGNS.least_prose
    return _length_without(body, left_out) < least


def _is_signed_in(body: ElementNode) -> bool:
    return any(
        _SIGN_OUT_TARGET.search(
            (control.getattr("href") or control.getattr("action") or "").lower()
        )
        or _SIGN_OUT_LABEL.search(one_line(control.text or "").lower())
        for control in select(body, _SIGNS.sign_out_controls)
    )


def private_reason(body: ElementNode, *, no_store: bool) -> str | None:
    """Why the page must not be kept, if it must not."""
    if _is_mainly_a_form(body):
        return FORM_REASON
    if no_store and _is_signed_in(body):
        return SIGNED_IN_REASON
    return None
