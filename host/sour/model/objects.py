"""The abstract object: what a URL says of itself, and what reading its page adds."""

import hashlib
import re
from typing import Annotated, Literal

from ada_url import URL
from msgspec import Meta, Struct, field

from sour.model.navigation import MOST_PLACES
from sour.model.text import Text

Label = Literal["Part Of", "Image Of", "Embedded In", "Member Of"]
_Place = Annotated[int, Meta(ge=0, lt=1 << 24)]

_TYPES_BY_MEDIA = {
    "text/html": "HTML",
    "application/xhtml+xml": "HTML",
    "text/plain": "TXT",
    "text/markdown": "MD",
    "application/pdf": "PDF",
    "application/postscript": "PS",
    "application/msword": "DOC",
    "application/zip": "ZIP",
    "application/json": "JSON",
    "application/xml": "XML",
    "text/xml": "XML",
    "image/gif": "GIF",
    "image/jpeg": "JPEG",
    "image/png": "PNG",
    "image/svg+xml": "SVG",
    "image/webp": "WEBP",
}
_TYPE_SPELLINGS = {"HTM": "HTML", "XHTML": "HTML", "SHTML": "HTML", "JPG": "JPEG"}
_CLASSED_TYPES = {*_TYPES_BY_MEDIA.values(), "TEX"}
SCHEMES = ("http", "https", "file", "ftp", "gopher", "wais", "news", "telnet")
CLASSES = {"URL"} | {
    scheme.upper() + kind
    for scheme in SCHEMES
    if scheme != "https"
    for kind in ("", *_CLASSED_TYPES)
}
_EXTENSION = re.compile(r"[A-Z][A-Z0-9]{0,4}")
"""`/abs/2401.01234` and `/3.11` end in numbers, not in extensions."""


class Identity(Struct, frozen=True):
    """Section 3.1 of the paper, with the domains of section 3.2."""

    url: str
    address: str
    type: str
    class_: str
    host: str

    @property
    def domains(self) -> list[str]:
        return self.host.split(".") if self.host else []


def type_name(extension: str) -> str:
    name = extension.lstrip(".").upper()
    return _TYPE_SPELLINGS.get(name, name)


def identify(url: str, media_type: str = "") -> Identity:
    parsed = URL(url)
    scheme = parsed.protocol.rstrip(":").upper().replace("HTTPS", "HTTP")
    _, dot, extension = parsed.pathname.rpartition("/")[2].upper().rpartition(".")
    if dot and _EXTENSION.fullmatch(extension):
        kind = type_name(extension)
    else:
        kind = _TYPES_BY_MEDIA.get(media_type, "")
    class_ = scheme + kind if kind in _CLASSED_TYPES else scheme
    return Identity(url, parsed.pathname, kind, class_, parsed.hostname.rstrip("."))


def url_key(url: str) -> int:
    """Eight bytes that stand for a URL, so that a link target costs no more until it is read."""
    return int.from_bytes(hashlib.blake2b(url.encode(), digest_size=8).digest()) >> 1


class Reference(Struct, array_like=True, gc=False, omit_defaults=True):
    label: Label
    url: str
    anchor: str | None = None
    """The words of a hyperlink in the main content. None for every other reference."""
    block: int | None = None
    """Where the anchor stands: an index into the main text, or its complement into the other."""
    hints: Annotated[int, Meta(ge=0, lt=1 << 16)] = 0
    """What the markup says of a hyperlink within the host, as `sour.model.navigation` has it."""
    places: Annotated[tuple[_Place, ...], Meta(max_length=MOST_PLACES)] = ()
    """Where such a hyperlink stands, each time that it does."""


class Reading(Struct):
    """What one look at a page gave."""

    title: str = ""
    language: str = ""
    text: Text = field(default_factory=Text)
    references: list[Reference] = []
    cut_short: bool = False
    private: str = ""
    """Why nothing of the page may be kept, if that is so."""
