"""Sorts a page's references into members and links: sections 3.4 and 3.5 of the paper."""

import contextlib
import itertools

from ada_url import join_url

from sour.conceptualize.urls import canonical_urls, host_of
from sour.conceptualize.wrappers import unwrapped
from sour.extract.document import Target
from sour.model.navigation import with_place
from sour.model.objects import SCHEMES, Label, Reference
from sour.privacy.secrets import redact_lines
from sour_schema.limits import MAX_URL_CHARS

MAX_REFERENCES = 5_000
_LONGEST_ANCHOR = 120
_LINK_LABELS: dict[str, Label] = {
    "hyperlink": "Part Of",
    "image": "Image Of",
    "embed": "Embedded In",
}


def _resolved(base: str, targets: list[Target]) -> dict[str, str]:
    """The canonical URL of each reference that leads to a page."""
    absolute: dict[str, str] = {}
    for href in dict.fromkeys(target.href for target in targets):
        with contextlib.suppress(ValueError):
            url = join_url(base, href)
            if url.partition(":")[0] in SCHEMES and len(url) <= MAX_URL_CHARS:
                absolute[href] = unwrapped(url)
        if len(absolute) == MAX_REFERENCES:
            break
    return dict(zip(absolute, canonical_urls([*absolute.values()]), strict=True))


def references(url: str, base: str, targets: list[Target]) -> list[Reference]:
    """Each other object that the page refers to, once for each label, in the page's order."""
    try:
        base = join_url(url, base)
    except ValueError:
        base = url
    host, resolved = host_of(url), _resolved(base, targets)
    members = {target for target in resolved.values() if host_of(target) == host}
    found: dict[tuple[Label, str], Reference] = {}
    numbers = itertools.count()
    for kind, href, anchor, block, hints, setting in targets:
        target = resolved.get(href, url)
        if target == url:
            continue
        is_member = target in members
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
