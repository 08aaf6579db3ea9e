"""What the sidebar's conversation panels show."""

from sour.service.library import Library
from sour.store import pages, tracking
from sour_schema.conversations import GetConversation

_VOICES = 6


def _linked_data(library: Library, page: pages.Page) -> str:
    said = pages.text_of(library.db, page).metadata
    names = [name for names in said.names.values() for name in names]
    if names:
        return f"Its {' and '.join(said.vocabularies)} data names {', '.join(names[:3])}."
    return "It offers RDF, which a ping would fetch." if said.rdf_links else ""


def talk_about(library: Library, page: pages.Page) -> dict[str, object]:
    return {
        "talk": library.answer(GetConversation(page.url, _VOICES)),
        "linked_data": _linked_data(library, page),
        "unread": tracking.unread_count(library.db),
    }
