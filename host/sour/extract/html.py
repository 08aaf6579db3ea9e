"""Reads an HTML page from one parse."""

from resiliparse.parse.html import ElementNode, HTMLTree

from sour.extract.document import Document, Target, without_controls
from sour.extract.hints import declared_links, hints_of, is_listed
from sour.extract.main_content import main_flags
from sour.extract.metadata import metadata
from sour.extract.pruning import (
    flatten_deep_nesting,
    mark_hidden,
    remove_drafts,
    remove_navigation,
    remove_non_text,
)
from sour.extract.segments import segments
from sour.model.dom import first_tags, select
from sour.model.names import one_line
from sour.model.navigation import IN_NAVIGATION, LISTED
from sour.model.text import Text
from sour_schema.limits import MAX_HTML_CHARS, MAX_TAGS

_REFERENCES = (
    "a[href], area[href], img[src], embed[src], iframe[src], video[src], audio[src], object[data]"
)


def _attribute(tree: HTMLTree, selector: str, name: str) -> str:
    element = tree.document and tree.document.query_selector(selector)
    return (element and element.getattr(name)) or ""


def _target(element: ElementNode) -> Target:
    if element.tag in ("a", "area"):
        href = element["href"]
        if href.startswith("#") and not href.startswith(("#/", "#!")):
            return Target("hyperlink", href)
        return Target("hyperlink", href, None, None, hints_of(element), LISTED * is_listed(element))
    href = element.getattr("src") or element.getattr("data") or ""
    return Target("image" if element.tag == "img" else "embed", href)


class Html:
    """A parsed page. `body` can be inspected until `read` takes it apart."""

    def __init__(self, markup: str) -> None:
        kept = first_tags(markup[:MAX_HTML_CHARS], MAX_TAGS)
        self._tree = HTMLTree.parse(kept)
        self.body = self._tree.body
        self._cut_short = len(kept) < len(markup)
        if self.body is not None:
            mark_hidden(self.body)
            self._cut_short |= flatten_deep_nesting(self.body)

    def read(self) -> Document:
        tree, body = self._tree, self.body
        document = Document(
            title=one_line(without_controls(tree.title or "")),
            language=_attribute(tree, "html", "lang"),
            base=_attribute(tree, "base[href]", "href"),
            cut_short=self._cut_short,
        )
        if body is None:
            return document
        remove_drafts(body)
        said = metadata(tree)
        elements = select(body, _REFERENCES)
        targets, declared = [*map(_target, elements)], declared_links(tree)
        remove_non_text(body)
        remove_navigation(body)
        in_text = set(select(body, "a[href]"))
        found = segments(body)
        text = document.text = Text(metadata=said)
        anchors: dict[str, tuple[str, int | None]] = {}
        main, authored = main_flags(tree, found)
        for segment, is_main, is_authored in zip(found, main, authored, strict=True):
            block = len(text.main) if is_main else ~len(text.other)
            (text.main if is_main else text.other).append(segment.block)
            for href, words in segment.links if is_authored else ():
                anchors.setdefault(href, (words, block))
        for at, segment in enumerate(found):
            if segment.pictures and all(authored[at : at + 2]):
                for href in segment.pictures:
                    anchors.setdefault(href, ("", None))
        for element, target in zip(elements, targets, strict=True):
            kind, href, _, _, hints, setting = target
            if setting is not None and element not in in_text:
                setting |= IN_NAVIGATION
            anchor, place = (kind == "hyperlink" and anchors.get(href)) or (None, None)
            document.targets.append(Target(kind, href, anchor, place, hints, setting))
        document.targets += declared
        if not document.title and text.headings:
            document.title = text.headings[0].text
        return document
