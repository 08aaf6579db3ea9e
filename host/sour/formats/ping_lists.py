"""Writes and reads lists of recently updated documents: JSON, XML and Atom."""

import codecs
from datetime import UTC, datetime
from typing import Any, get_args
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import msgspec

from sour.model.errors import SourError
from sour_schema.pings import MOST_LISTED, ListFormat, PingedDocument, Vocabulary

MOST_BYTES = 20 << 20
MEDIA_TYPES: dict[ListFormat, str] = {
    "json": "application/json",
    "xml": "application/xml",
    "atom": "application/atom+xml",
}
_ATOM = "http://www.w3.org/2005/Atom"


def _xml(documents: list[PingedDocument], updated: str) -> Element:
    root = Element("pings", version="1", updated=updated)
    for one in documents:
        names = " ".join(one.vocabularies)
        SubElement(
            root, "document", url=one.url, updated=one.updated.isoformat(), vocabularies=names
        )
    return root


def _atom(documents: list[PingedDocument], updated: str) -> Element:
    def described(parent: Element, **texts: str) -> Element:
        for name, text in texts.items():
            SubElement(parent, name).text = text
        return parent

    feed = Element("feed", xmlns=_ATOM)
    described(feed, id="urn:sour:pings", title="Recently updated RDF documents", updated=updated)
    described(SubElement(feed, "author"), name="SOUR")
    for one in documents:
        entry = SubElement(feed, "entry")
        described(entry, id=one.url, title=one.url, updated=one.updated.isoformat())
        SubElement(entry, "link", href=one.url)
        for name in one.vocabularies:
            SubElement(entry, "category", term=name)
    return feed


def write_list(documents: list[PingedDocument], form: ListFormat) -> bytes:
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(documents)) + b"\n"
    latest = max((one.updated for one in documents), default=datetime.now(UTC))
    root = (_xml if form == "xml" else _atom)(documents, latest.isoformat())
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


class _WithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> None:
        raise ValueError("it has a DOCTYPE")


def _entry(entry: Element) -> dict[str, Any]:
    links = [one for one in entry.findall("{*}link") if one.get("rel", "alternate") == "alternate"]
    terms = [one.get("term", "").upper() for one in entry.findall("{*}category")]
    return {
        "url": links[0].get("href") if links else entry.findtext("{*}id"),
        "updated": entry.findtext("{*}updated", "").strip(),
        "vocabularies": [term for term in terms if term in get_args(Vocabulary)],
    }


def _records(data: bytes) -> Any:
    if not data.startswith(b"<"):
        return msgspec.json.decode(data)
    root = ElementTree.fromstring(data, ElementTree.XMLParser(target=_WithoutEntities()))
    if root.tag == f"{{{_ATOM}}}feed":
        return [*map(_entry, root.findall("{*}entry"))]
    if root.tag != "pings":
        raise ValueError("its root is neither pings nor an Atom feed")
    return [{**one.attrib, "vocabularies": one.get("vocabularies", "").split()} for one in root]


def read_list(data: bytes, name: str) -> list[PingedDocument]:
    try:
        records = _records(data.removeprefix(codecs.BOM_UTF8).lstrip())
        documents = msgspec.convert(records, list[PingedDocument])
    except (ValueError, LookupError, msgspec.DecodeError, SyntaxError, RecursionError) as error:
        raise SourError(
            "bad_input",
            f"{name[:80]} is not a list of pings ({str(error)[:120]}). "
            "Give one that `sour pings export` or `sour serve` wrote.",
        ) from error
    if len(documents) > MOST_LISTED:
        raise SourError("too_large", f"A list may have {MOST_LISTED:,} pings at most. Split it.")
    return documents
