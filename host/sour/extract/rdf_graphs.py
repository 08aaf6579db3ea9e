"""Parses RDF/XML, Turtle and JSON-LD from strangers, and never loads anything that they name."""

import codecs
import io
import json
import logging
import re
from typing import Any
from xml.parsers import expat

from rdflib import Dataset, Graph

from sour.extract.rdf_terms import DOAP, FOAF, SIOC

_XML = re.compile(rb"<(?:\?xml|!|[\w.:-]+\s+[^>]*xmlns)")
_JSON = re.compile(rb"\{|\[\s*\{")
_OWN_CONTEXTS = {"xmlns.com/foaf": FOAF, "usefulinc.com/ns/doap": DOAP, "rdfs.org/sioc": SIOC}
"""A context at a vocabulary's own site is taken to mean that vocabulary."""

logging.getLogger("rdflib").addHandler(logging.NullHandler())


class Unreadable(Exception):
    """With the reason, in a reader's words."""


def _stand_in(address: str, skipped: list[str]) -> dict[str, str]:
    for site, namespace in _OWN_CONTEXTS.items():
        if address.partition("://")[2].startswith(site):
            return {"@vocab": namespace}
    skipped.append(address)
    return {}


def _local(value: Any, skipped: list[str], *, is_context: bool = False) -> Any:
    """rdflib would fetch each context that is given by its address, at any depth."""
    if isinstance(value, list):
        return [_local(item, skipped, is_context=is_context) for item in value]
    if isinstance(value, dict):
        if "@import" in value:
            value = _stand_in(str(value.pop("@import")), skipped) | value
        return {k: _local(item, skipped, is_context=k == "@context") for k, item in value.items()}
    return _stand_in(value, skipped) if is_context and isinstance(value, str) else value


def _syntax(data: bytes) -> tuple[str, str]:
    """Servers often give RDF the wrong media type."""
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()[:4096]
    if _XML.match(start) or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "xml", "RDF/XML"
    return ("json-ld", "JSON-LD") if _JSON.match(start) else ("turtle", "Turtle")


def _refuse_swelling(xml: bytes) -> None:
    """Entities are a common shorthand for namespaces, but can make a small document vast."""
    room = 5 * len(xml)

    def count(*parts: object) -> None:
        nonlocal room
        if (room := room - len(str(parts[-1]))) < 0:
            raise Unreadable("its entities make it too large")

    parser = expat.ParserCreate()
    parser.CharacterDataHandler = parser.StartElementHandler = count
    parser.Parse(xml, True)


def parse(data: bytes, base: str) -> tuple[Graph, bool]:
    """The triples, and whether a remote context was passed over."""
    (syntax, name), skipped = _syntax(data), list[str]()
    try:
        if syntax == "json-ld":
            local = json.dumps(_local(json.loads(data), skipped))
            graph = Dataset(default_union=True)
            graph.parse(data=local, format=syntax, publicID=base)
            return graph, bool(skipped)
        # Python's XML parser reads no external entity unless it is told to.
        source = data.removeprefix(codecs.BOM_UTF8).lstrip()
        if syntax == "xml":
            _refuse_swelling(source)
        return Graph().parse(source=io.BytesIO(source), format=syntax, publicID=base), False
    except Unreadable:
        raise
    except Exception as error:  # rdflib's parsers raise errors of many kinds.
        raise Unreadable(f"it is not valid {name}") from error
