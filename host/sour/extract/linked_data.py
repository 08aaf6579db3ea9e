"""Notes the FOAF, DOAP and SIOC that a page embeds, and the RDF that it advertises."""

import contextlib
import re
from urllib.parse import urljoin

from ada_url import join_url
from resiliparse.parse.html import ElementNode

from sour.extract.rdf_terms import DOAP, FOAF, KINDS, NAMES, SIOC, SIOC_TYPES, vocabularies_of
from sour.model.dom import select
from sour.model.text import Metadata

_RDF_TYPES = ("application/rdf+xml", "text/turtle", "application/ld+json", "application/x-turtle")
_RDF_RELATIONS = {"meta", "describedby", "foaf", "doap", "sioc"}
_MENTION = re.compile(r"xmlns\.com\\?/foaf|usefulinc\.com\\?/ns\\?/doap|rdfs\.org\\?/sioc")
_PREFIXES = {
    "foaf": FOAF, "doap": DOAP, "sioc": SIOC, "sioct": SIOC_TYPES,
    "dc": "http://purl.org/dc/terms/", "dcterms": "http://purl.org/dc/terms/",
}  # fmt: skip
_MOST_LINKS = 10
_MOST_SCRIPTS = 5
_MOST_TYPED = 200
_LONGEST_SCRIPT = 64 * 1024
_LONGEST_ADDRESS = 2_000


def advertised(url: str, hrefs: list[str]) -> list[str]:
    """The web addresses among what the page at `url` wrote."""
    found = []
    for href in hrefs:
        with contextlib.suppress(ValueError):
            found.append(join_url(url, href))
    return [one for one in dict.fromkeys(found) if one.startswith(("http://", "https://"))]


def is_advertisement(relations: str, media_type: str) -> bool:
    """Of a `<link>`, or a `Link` header. A feed of RSS 1.0 is RDF too, but is typed as a feed."""
    named, media_type = set(relations.lower().split()), media_type.partition(";")[0].strip().lower()
    if media_type in _RDF_TYPES:
        return True
    return media_type in ("", "application/xml", "text/xml") and bool(named & _RDF_RELATIONS)


def _terms(element: ElementNode, attribute: str) -> list[str]:
    """RDFa's short names in full, with the prefixes that pages use by custom."""
    terms = []
    for name in (element.getattr(attribute) or "").split():
        prefix, colon, rest = name.partition(":")
        if colon:
            terms.append(_PREFIXES[prefix] + rest if prefix in _PREFIXES else name)
        elif scope := element.closest("[vocab]"):
            terms.append(scope["vocab"] + name)
    return terms


def _note_rdfa(element: ElementNode, noted: Metadata) -> None:
    types = _terms(element, "typeof")
    noted.vocabularies += vocabularies_of(set(types))
    kind = next((KINDS[name] for name in types if name in KINDS), None)
    for part in [element, *select(element, "[property]")[:_MOST_TYPED]] if kind else []:
        if kind and part.closest("[typeof]") == element and {*_terms(part, "property")} & {*NAMES}:
            noted.names[kind].append(part.getattr("content") or part.text or "")
            return


def _note_json_ld(source: str, noted: Metadata) -> None:
    from sour.extract.rdf import named_in  # rdflib is slow to load, and few pages need it.

    found = named_in(source.encode())
    noted.vocabularies += found.vocabularies
    for kind, names in found.names.items():
        noted.names[kind] += names


def _from_base(root: ElementNode, hrefs: list[str]) -> list[str]:
    """Still relative to the page, unless its `<base>` is absolute."""
    base, found = root.query_selector("base[href]"), []
    for href in list(dict.fromkeys(filter(None, hrefs)))[:_MOST_LINKS]:
        with contextlib.suppress(ValueError):
            found.append(urljoin(base["href"], href) if base else href)
    return [href for href in found if len(href) <= _LONGEST_ADDRESS]


def linked_data(root: ElementNode) -> Metadata:
    noted, scripts, typed = Metadata(), [], []
    for element in select(root, 'link[href], [typeof], script[type="application/ld+json" i]'):
        if element.tag == "script":
            scripts.append(element.text or "")
        elif element.tag != "link":
            typed.append(element)
        elif is_advertisement(element.getattr("rel") or "", element.getattr("type") or ""):
            noted.rdf_links.append((element.getattr("href") or "").strip())
    for element in typed[:_MOST_TYPED]:
        _note_rdfa(element, noted)
    for source in scripts[:_MOST_SCRIPTS]:
        if len(source) <= _LONGEST_SCRIPT and _MENTION.search(source):
            _note_json_ld(source, noted)
    noted.rdf_links = _from_base(root, noted.rdf_links) if noted.rdf_links else []
    noted.vocabularies = list(dict.fromkeys(noted.vocabularies))
    return noted
