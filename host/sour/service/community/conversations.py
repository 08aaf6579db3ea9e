"""Puts together the conversation around a URL: Talk Digger's two panels, and the way here."""

from datetime import UTC, datetime
from itertools import chain

from sour.conceptualize.sentences import sentence
from sour.conceptualize.spaces import space_of
from sour.conceptualize.urls import canonical_url, host_of, parse_url
from sour.conceptualize.wrappers import unwrapped
from sour.model.objects import Reference, url_key
from sour.model.text import Text
from sour.service.handlers import question
from sour.service.library import Library
from sour.store import conversations, pages, redirects, tracking
from sour.store.connections import Connections
from sour.store.pages import Page, ids_by_url
from sour_schema.conversations import Conversation, GetConversation, Voice

_NEIGHBOURS = 10


def bare_url(written: str) -> str:
    """Canonical, and out of any wrapper."""
    return canonical_url(unwrapped(parse_url(written).href))


def _in_order(db: Connections, ids: list[int]) -> list[Page]:
    found = pages.pages_by_id(db, ids)
    return [found[page] for page in ids if page in found]


def _date(page: Page, text: Text | None) -> datetime:
    """A declared day stands at noon, so that it is the same day in nearly every time zone."""
    came = datetime.fromisoformat(page.inserted_at)
    try:
        said = datetime.fromisoformat(text.metadata.published if text else "")
    except ValueError:
        return came
    return min(came, said.replace(hour=12, tzinfo=UTC)) if said.year > 1900 else came


def _voice(page: Page, text: Text | None = None) -> Voice:
    return Voice(page.url, page.title, _date(page, text), read=page.visit_count > 0)


def source_voice(db: Connections, page: Page, url: str, keys: list[int]) -> Voice:
    """A page, with what it says where it links to the URL or to another of its keys."""
    text = pages.text_of(db, page)
    cited = [link for link in pages.references_of(db, page) if link.anchor]
    direct = (link for link in cited if link.url == url)
    voice = _voice(page, text)
    if link := next(chain(direct, (one for one in cited if url_key(one.url) in keys)), None):
        voice.anchor, voice.sentence = link.anchor or "", sentence(text, link)
    return voice


def _links_from(db: Connections, page: Page) -> dict[str, Reference]:
    """By where each leads."""
    cited = [link for link in pages.references_of(db, page) if link.anchor is not None]
    moved, found = redirects.destinations(db, (link.url for link in cited)), {}
    for link in cited:
        url = redirects.destination(db, moved[link.url]) if link.url in moved else link.url
        if url != page.url and url not in found:
            found[url] = link
    return found


def _outbound(db: Connections, text: Text, links: list[tuple[str, Reference]]) -> list[Voice]:
    ids = ids_by_url(db, (url for url, _ in links))
    stored = {page.url: page for page in pages.pages_by_id(db, ids.values()).values()}
    voices = [_voice(stored[url]) if url in stored else Voice(url) for url, _ in links]
    for voice, (_, link) in zip(voices, links, strict=True):
        voice.anchor, voice.sentence = link.anchor or "", sentence(text, link)
    return voices


@question
def get_conversation(library: Library, request: GetConversation) -> Conversation:
    db, limit, offset = library.db, request.limit, request.offset
    asked = bare_url(request.url)
    url = redirects.destination(db, asked)
    page, keys, space = pages.page_by_url(db, url), redirects.keys_of(db, url), space_of(url)
    text, links = (pages.text_of(db, page), _links_from(db, page)) if page else (Text(), {})

    ids, inbound_total = conversations.sources(db, keys, url, host_of(url), limit, offset)
    inbound = [source_voice(db, source, url, keys) for source in _in_order(db, ids)]
    inbound.sort(key=lambda voice: voice.date or 0, reverse=True)
    outbound = _outbound(db, text, [*links.items()][offset:][:limit])
    ids, site_total = conversations.on_site(db, space, offset + limit + 1)
    ids = [other for other in ids if not page or other != page.id][offset:][:limit]
    same_site = [*map(_voice, _in_order(db, ids))]
    neighbours = [*map(_voice, _in_order(db, conversations.neighbours(db, space, _NEIGHBOURS)))]

    voices = inbound + outbound + same_site + neighbours
    tracked = tracking.tracked_among(db, [asked, url, *(voice.url for voice in voices)])
    for voice in voices:
        voice.tracked = voice.url in tracked
    for voice in inbound + outbound:
        voice.own_site = space_of(voice.url).name == space.name
    for voice in same_site:
        voice.own_site = True
    return Conversation(
        url=url,
        title=page.title if page else "",
        date=_date(page, text) if page else None,
        tracked=not tracked.isdisjoint((asked, url)),
        site=space.name,
        inbound=inbound,
        outbound=outbound,
        same_site=same_site,
        neighbours=neighbours,
        inbound_total=inbound_total,
        outbound_total=len(links),
        same_site_total=site_total - bool(page),
        way_here=conversations.way_to(db, page) if page else [],
    )
