"""What the text index holds of a page."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

import tantivy

from sour.conceptualize.urls import host_of
from sour.index.terms import PageStems, pack_stems, telling_stems
from sour.model.names import unquoted
from sour.model.objects import Reference, identify, url_key
from sour.model.text import Block, Text, joined
from sour.privacy.sites import enclosing_sites
from sour.store.annotations import Annotations
from sour.store.pages import Page
from sour.words.languages import DEFAULT_LANGUAGE, stems
from sour.words.split import other_spellings, words
from sour_schema.results import VisitDetail

_URL_NOISE = frozenset(
    {"http", "https", "file", "www", "com", "org", "html", "htm", "php", "index"}
)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("id", "visited", "visits", "last_read"):
        builder.add_integer_field(name, indexed=name == "id", fast=True)
    for name, option in {
        "words": "position",  # Everything, as written: for phrases, prefixes and typos.
        "title": "position",
        "url": "position",
        "note": "position",
        "body": "position",  # The stems that rank at full weight, without stop words.
        "aside": "position",  # The stems of other and earlier text.
        "tags": "basic",  # What filters ask for, as "site:example.org".
        "links": "basic",
    }.items():
        builder.add_text_field(name, tokenizer_name="whitespace", index_option=option)
    return builder.build()


SCHEMA = _schema()


class Sources(NamedTuple):
    """All that the library knows of a page."""

    page: Page
    text: Text
    earlier: list[tuple[str, Text]]
    references: list[Reference]
    anchors: list[str]
    visits: list[VisitDetail]
    annotations: Annotations


def link_term(url: str) -> str:
    return f"{url_key(url) >> 15:x}"


def label_term(kind: str, name: str) -> str:
    """For a tag or a folder, in any letter case."""
    return f"{kind}:{unquoted(name).casefold().replace(' ', '_')}"


def subject_stems(title: str, main: list[Block], language: str) -> list[str]:
    """The stems that say what a page is about, with its title and headings counted again."""
    return _subject_stems(title, main, words(joined(main)), language)


def _subject_stems(
    title: str, main: list[Block], main_words: list[str], language: str
) -> list[str]:
    headings = joined([block for block in main if block.kind == "heading"])
    return stems(words(title) + words(headings) + main_words, language)


def _lost_text(sources: Sources) -> str:
    """The lines of other versions that the current one lacks."""
    if not sources.earlier:
        return ""
    lines = dict.fromkeys(
        line
        for title, text in sources.earlier
        for line in (title, *(block.text for block in text.main + text.other))
    )
    present = {
        sources.page.title,
        *(block.text for block in sources.text.main + sources.text.other),
    }
    return "\n".join(line for line in lines if line not in present)


def _tags(page: Page) -> str:
    identity = identify(page.url, page.media_type)
    scheme = identity.class_.removesuffix(identity.type)
    tags = [f"site:{site}" for site in enclosing_sites(page.host)]
    tags += [f"class:{name}" for name in {"URL", scheme, identity.class_}]
    tags += [f"type:{identity.type}", f"lang:{page.language}", f"key:{link_term(page.url)}"]
    tags.append("is:read" if page.visit_count else "is:unread")
    return " ".join(tags).lower()


def _labels(said: Annotations) -> tuple[list[str], str]:
    """The terms that filters ask for, and the words that the person would search by."""
    folders = [name for bookmark in said.bookmarks for name in bookmark.folders]
    paths = ["/".join(bookmark.folders) for bookmark in said.bookmarks]
    terms = [label_term("tag", name) for name in said.tags]
    terms += [label_term("folder", name) for name in folders + paths]
    has = {"tag": said.tags, "note": said.note, "folder": said.bookmarks}
    terms += [f"has:{name}" for name, value in has.items() if value]
    titles = [bookmark.title for bookmark in said.bookmarks]
    return terms, " ".join([*said.tags, *folders, *titles, said.note])


@lru_cache(maxsize=4096)
def _terms_of_link(url: str) -> list[str]:
    """The pages of a site share most of their links."""
    return [link_term(url), *enclosing_sites(host_of(url))]


def _link_terms(references: list[Reference]) -> str:
    return " ".join({term for one in references for term in _terms_of_link(one.url)})


def entry(sources: Sources) -> tuple[tantivy.Document, PageStems]:
    page, text = sources.page, sources.text
    language = page.language or DEFAULT_LANGUAGE
    main = joined(text.main)
    aside = f"{joined(text.other)}\n{_lost_text(sources)}"
    labels, said = _labels(sources.annotations)
    named = [name for names in text.metadata.names.values() for name in names]
    called = [
        said,
        text.metadata.author,
        *named,
        *sources.anchors,
        *{visit.search_words or "" for visit in sources.visits},
    ]
    title_words, main_words, aside_words = words(page.title), words(main), words(aside)
    url_words, called_words = words(unquote(page.url)), words(" ".join(called))
    subject = _subject_stems(page.title, text.main, main_words, language)
    hints = called_words + [word for word in url_words if word not in _URL_NOISE]

    document = tantivy.Document()
    document.add_integer("id", page.id)
    for run in (title_words, main_words, aside_words, url_words, called_words):
        document.add_text("words", " ".join(run))
    document.add_text("title", " ".join(title_words))
    document.add_text("url", " ".join(url_words))
    document.add_text("body", " ".join(subject))
    document.add_text(
        "body", " ".join(stems(hints + other_spellings(f"{page.title} {main}"), language))
    )
    document.add_text("aside", " ".join(stems(aside_words + other_spellings(aside), language)))
    document.add_text("tags", " ".join([_tags(page), *labels]))
    if sources.annotations.note:
        document.add_text("note", " ".join(words(sources.annotations.note)))
    document.add_text("links", _link_terms(sources.references))
    for visit in sources.visits:
        document.add_integer("visited", int(visit.at.timestamp()))
    document.add_integer("visits", page.visit_count)
    last_read = datetime.fromisoformat(page.last_read).timestamp()
    document.add_integer("last_read", round(1000 * last_read))
    vectors = (pack_stems(telling_stems(one)) for one in (subject, stems(title_words, language)))
    return document, PageStems(*vectors)
