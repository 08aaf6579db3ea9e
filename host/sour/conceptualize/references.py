"""Sorts a page's references into members and links: sections 3.4 and 3.5 of the paper."""

import itertools

from ada_url import join_url

from sour.conceptualize.resolving import resolved
from sour.conceptualize.urls import host_of
from sour.extract.document import Target
from sour.model.navigation import with_place
from sour.model.objects import Label, Reference
from sour.privacy.secrets import redact_lines

MAX_REFERENCES = 5_000
_LONGEST_ANCHOR = 120
_LINK_LABELS: dict[str, Label] = {
    "hyperlink": "Part Of",
    "image": "Image Of",
    "embed": "Embedded In",
}


def references(url: str, base: str, targets: list[Target]) -> list[Reference]:
    """Each other object that the page refers to, once for each label, in the page's order."""
    try:
        base = join_url(url, base)
    except ValueError:
        base = url
    host, leads = host_of(url), resolved(base, [target.href for target in targets], MAX_REFERENCES)
    found: dict[tuple[Label, str], Reference] = {}
    numbers = itertools.count()
    for kind, href, anchor, block, hints, setting in targets:
        target, target_host = leads.get(href) or (url, host)
        if target == url:
            continue
        is_member = target_host == host
        label = "Member Of" if is_member else _LINK_LABELS[kind]
        reference = found.get((label, target))
        if not reference:
            reference = found[label, target] = Reference(label, target)
        if anchor is not None and not reference.anchor:
            reference.anchor, reference.block = anchor, block
        if is_member:
            reference.hints |= hints
            if setting is not None:
                reference.places = with_place(reference.places, next(numbers), setting)
    cited = [reference for reference in found.values() if reference.anchor]
    for reference, clean in zip(cited, redact_lines([r.anchor or "" for r in cited]), strict=True):
        reference.anchor = clean[:_LONGEST_ANCHOR]
    return list(found.values())
