"""Writes and reads a directory: JSON-LD in one compact form, with its context inside it."""

from typing import Annotated, Any, Literal

import msgspec

from sour.model.errors import SourError
from sour_schema.directory import MOST_CITATIONS, Citation, Publication

MOST_BYTES = 30 << 20
_CONTEXT = {
    "@vocab": "urn:sour:vocabulary:",
    "dcterms": "http://purl.org/dc/terms/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "url": "@id",
    "title": "dcterms:title",
    "published": {"@id": "dcterms:issued", "@type": "xsd:dateTime"},
    "citations": "dcterms:hasPart",
    "links": {"@id": "dcterms:references", "@type": "@id"},
    "facets": "fuzzyAttribute",
    "degree": {"@type": "xsd:double"},
}


class Directory(msgspec.Struct, rename={"kind": "@type"}):
    kind: Literal["Directory"]
    version: Literal[1]
    citations: Annotated[list[Citation], msgspec.Meta(max_length=MOST_CITATIONS)]
    title: str = ""


def write_directory(publication: Publication) -> bytes:
    whole = Directory("Directory", 1, publication.citations, publication.title)
    fields: dict[str, Any] = msgspec.structs.asdict(whole)
    head = {"@context": _CONTEXT, "@type": fields.pop("kind"), "published": publication.published}
    return msgspec.json.encode(head | fields) + b"\n"


def read_directory(data: bytes, url: str) -> Directory:
    try:
        return msgspec.json.decode(data, type=Directory)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SourError(
            "bad_input",
            f"{url[:80]} is not a directory ({str(error)[:120]}). Ask its publisher for its URL.",
        ) from error
