"""Sorts a page's references into members and links: sections 3.4 and 3.5 of the paper."""

import contextlib

from ada_url import URL, join_url

from sour.conceptualize.urls import canonical_url
from sour.extract.document import Target
from sour.model.errors import SourError
from sour.model.objects import Label, Reference
from sour.privacy.secrets import redact

MAX_REFERENCES = 5_000
_LONGEST_ANCHOR = 120
_LINK_LABELS: dict[str, Label] = {
    "hyperlink": "Part Of",
    "image": "Image Of",
    "embed": "Embedded In",
}


def references(url: str, base: str, targets: list[Target]) -> list[Reference]:
    """Each other object that the page refers to, once for each label, in the page's order."""
    host = URL(url).hostname
    try:
        base = join_url(url, base)
    except ValueError:
        base = url
    found: dict[tuple[Label, str], Reference] = {}
    for kind, href, anchor in dict.fromkeys(targets):
        with contextlib.suppress(ValueError, SourError):
            address, _, fragment = href.partition("#")
            target = canonical_url(join_url(base, href if fragment[:1] in "/!" else address))
            if target == url:
                continue
            label = "Member Of" if URL(target).hostname == host else _LINK_LABELS[kind]
            reference = found.setdefault((label, target), Reference(label, target))
            if anchor is not None and not reference.anchor:
                reference.anchor = anchor
        if len(found) == MAX_REFERENCES:
            break
    cited = [reference for reference in found.values() if reference.anchor]
    for reference in cited:
        assert reference.anchor
        # No secret is shorter than this, and most anchors are.
        if len(reference.anchor) > 12:
            reference.anchor = redact(reference.anchor)[:_LONGEST_ANCHOR]
    return list(found.values())
