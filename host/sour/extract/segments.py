"""Cuts a pruned page into runs of text, each with its kind and its hyperlinks."""

import html
import re
from typing import NamedTuple

from resiliparse.parse.html import ElementNode

from sour.extract.document import without_controls
from sour.model.names import one_line
from sour.model.text import Block

_BLOCK_NAMES = (
    "p|div|li|h[1-6]|pre|br|tr|dt|dd|ul|ol|dl|table|section|article|aside|main|header|footer|nav"
    "|blockquote|figure|figcaption|caption|details|summary|address|form|fieldset|legend|center|hr"
)
# These patterns read the parser's own serialisation, where every tag is well formed.
_ATTRIBUTES = r'(?: [^>"]*+(?:"[^"]*+"[^>"]*+)*+)?>'
_BLOCK_TAG = re.compile(rf"<(/?(?:{_BLOCK_NAMES})){_ATTRIBUTES}")
_SPACED_TAG = re.compile(r"<(?:(?=t[dh][ >]|button|label)|(?<=</a><)(?=a ))")
_TAG = re.compile(r'<[^>"]*+(?:"[^"]*+"[^>"]*+)*+>')
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_LINK = re.compile(
    r'<a (?:[^\s>"]++"[^"]*+" )*?href="([^"]*+)"' + _ATTRIBUTES + r"(.*?)(?:</a>|$)", re.S
)
_ENTITIES = (("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", "\xa0"), ("&quot;", '"'), ("&amp;", "&"))
_MOST_PICTURES = 100


class Segment(NamedTuple):
    block: Block
    links: list[tuple[str, str]]
    """The address and the words of each hyperlink."""
    is_aside: bool = False
    is_caption: bool = False
    pictures: tuple[str, ...] = ()
    """Where the linked pictures lead that stand alone after it."""


def text_of(markup: str) -> str:
    text = _TAG.sub("", markup) if "<" in markup else markup
    if "&" not in text:
        return text
    # The serialisation has few entities, and replacing them is far quicker than `html.unescape`.
    for entity, character in _ENTITIES:
        text = text.replace(entity, character)
    return text


def _links(markup: str) -> list[tuple[str, str]]:
    if "<a " not in markup:
        return []
    found = _LINK.findall(markup)
    return [(html.unescape(href), one_line(text_of(words))) for href, words in found]


def segments(body: ElementNode) -> list[Segment]:
    markup = _SPACED_TAG.sub(" <", _COMMENT.sub("", without_controls(body.html)))
    parts = _BLOCK_TAG.split(markup)
    found = []
    level = items = asides = 0
    is_caption = False
    code: list[str] | None = None
    for tag, run in zip(["", *parts[1::2]], parts[::2], strict=True):
        if tag == "/pre" and code is not None:
            source, code = "\n".join(filter(None, code)), None
            if text := text_of(source).strip("\n").rstrip():
                # Archived mail spells its links out. Those of highlighted code are names.
                spelled = [link for link in _links(source) if "://" in link[1]]
                found.append(Segment(Block("code", text), spelled))
        elif code is not None or tag == "pre":
            code = code or []
            code.append(run)
            continue
        elif tag in ("li", "/li"):
            items += 1 if tag == "li" else -1
        elif tag in ("aside", "/aside"):
            asides += 1 if tag == "aside" else -1
        elif tag in ("figcaption", "/figcaption"):
            is_caption = tag == "figcaption"
        elif tag[-1:].isdigit():
            level = 0 if tag[0] == "/" else int(tag[1])
        if not run or run.isspace() or not (text := one_line(text_of(run))):
            if found and "<img " in run and not asides:
                pictures = (*found[-1].pictures, *(href for href, _ in _links(run)))
                found[-1] = found[-1]._replace(pictures=pictures[:_MOST_PICTURES])
            continue
        kind = "heading" if level else "item" if items else "paragraph"
        block = Block(kind, text, level)  # type: ignore[arg-type]
        found.append(Segment(block, _links(run), asides > 0, is_caption))
    return found
