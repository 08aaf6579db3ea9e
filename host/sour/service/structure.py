"""Finds the book that a stored page is part of."""

from functools import lru_cache

from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.model.folders import common_folder, folder_of
from sour.model.names import one_line
from sour.service.handlers import change, question
from sour.service.library import Library, not_found
from sour.store import folders, statements
from sour.store.connections import Connections
from sour.structure.book import Book, Folder
from sour.structure.graph import stem
from sour_schema.exchange import ExportedText
from sour_schema.messages import Tab
from sour_schema.sessions import Session
from sour_schema.structure import BookPage, GetStructure, ReadInOrder, ReportStructure, Structure

MOST_PAGES = 20_000
_RDF_FILES = {
    "turtle": ("ttl", "text/turtle"),
    "xml": ("rdf", "application/rdf+xml"),
    "json-ld": ("jsonld", "application/ld+json"),
}
_FEW_PAGES = 3
"""In a folder with fewer, no bar of navigation can be seen."""


@lru_cache(maxsize=8)
def _folder(db: Connections, folder: str, census: folders.Census) -> Folder:
    return Folder(folders.references_under(db, folder), folder)


def _names(url: str) -> list[str]:
    return [url, *(stem(url) + end for end in ("/", "/index.html", "/index.htm", ""))]


def _wider(db: Connections, folder: str, found: Folder) -> str:
    """The folder that also holds the stored pages with which its books go on."""
    names = [name for url in found.beyond for name in _names(url)]
    site = "/".join(folder.split("/")[:3]) + "/"
    beyond = [url for url in folders.titles(db, names) if url.startswith(site)]
    if beyond or found.has_steps or folder == site:
        return common_folder([folder, *beyond])
    return folder_of(folder[:-1]) if found.size < _FEW_PAGES else folder


def _book(db: Connections, url: str, most: int) -> Book:
    """From the page's own folder upwards, for as long as the book goes on outside it."""
    folder, found = folder_of(url), None
    while (census := folders.census(db, folder)).pages <= most:
        found = _folder(db, folder, census)
        if (wider := _wider(db, folder, found)) == folder:
            break
        folder = wider
    if not found:
        message = f"{folder} holds over {most:,} pages, too many for one book. Name a part of it."
        raise SourError("too_large", message)
    return found.book(url)


def structure_of(library: Library, written: str, most: int = MOST_PAGES) -> Structure:
    db, names = library.db, _names(canonical_url(written))
    stored = folders.titles(db, names)
    if not stored:
        if not library.find_page(written):
            raise not_found(written)
        raise SourError("not_found", f"{written} has no text yet. Run `sour fetch` on it.")
    book = _book(db, next(name for name in names if name in stored), most)
    order = list(book.parents)
    aliases = {url: _names(url) for url in order if stem(url) != url}
    titles = folders.titles(db, order + [name for names in aliases.values() for name in names])
    pages: dict[str, BookPage] = {}
    for url, parent in book.parents.items():
        is_read = any(titles[name][1] for name in aliases.get(url, [url]) if name in titles)
        depth = pages[parent.url].depth + 1 if parent else 0
        title = titles[url][0] if url in titles else ""
        pages[url] = BookPage(url, title, parent.url if parent else None, depth, is_read)
    return Structure(order, book.edges, book.ambiguous, [*pages.values()])


def line_to(book: Structure, url: str) -> list[BookPage]:
    """From the root down to a page of the book."""
    by_url = {page.url: page for page in book.pages}
    line = [
        next(
            by_url[name] for name in [*_names(canonical_url(url)), book.order[0]] if name in by_url
        )
    ]
    while parent := line[-1].parent:
        line.append(by_url[parent])
    return line[::-1]


@question
def get_structure(library: Library, request: GetStructure) -> Structure:
    return structure_of(library, request.url)


@question
def report_structure(library: Library, request: ReportStructure) -> ExportedText:
    from sour.structure.report import rdf_report  # rdflib is slow to import.

    suffix, media_type = _RDF_FILES[request.format]
    text = rdf_report(structure_of(library, request.url), request.format)
    return ExportedText(f"structure.{suffix}", media_type, text)


@change
def read_in_order(library: Library, request: ReadInOrder) -> Session:
    """A session with other pages is the person's own, and is never replaced."""
    pages = structure_of(library, request.url).pages
    name = one_line(request.name or pages[0].title or pages[0].url)[:200]
    tabs = [Tab(page.url, page.title) for page in pages if not (request.unread and page.read)]

    def save() -> Session:
        before = statements.get(library.db, Session, name)
        if before and not {tab.url for tab in before.tabs} <= {page.url for page in pages}:
            raise SourError(
                "bad_input", f"The session “{name}” has other pages. Give another name."
            )
        statements.put(library.db, session := Session(name, tabs))
        return session

    return library.edit(save)
