"""Keeps sites' icons, for browsers that let no extension read their own."""

from sour.service.handlers import change, question
from sour.service.library import Library
from sour.store import sites
from sour_schema.views import GetIcon, KeepIcon


@change
def keep_icon(library: Library, request: KeepIcon) -> None:
    if sites.icon(library.db, library.page(request.url).host) != request.png:
        library.write(lambda: sites.keep_icon(library.db, library.page(request.url), request.png))


@question
def get_icon(library: Library, request: GetIcon) -> bytes | None:
    return sites.icon(library.db, request.site)
