"""Reads the addresses out of sitemaps and feeds."""

import contextlib
import re
from typing import NamedTuple
from xml.etree import ElementTree

import msgspec
from ada_url import join_url

from sour.conceptualize.urls import canonical_url
from sour.model.errors import SourError
from sour.robot.fetcher import bounded

_MOST_BYTES = 50 << 20
_MOST_ADDRESSES = 50_000
_LIST_TYPES = re.compile(r"(?<!xhtml\+)xml$|json$|gzip$|octet-stream$")
_FEED = re.compile(rb"\s*(?:<\?[^>]*>\s*){0,3}<(?:rss|feed)[\s>]")


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]
    is_feed: bool = False


class _Item(msgspec.Struct):
    url: str = ""


class _JsonFeed(msgspec.Struct):
    version: str
    items: list[_Item]


def may_be_list(media_type: str) -> bool:
    return bool(_LIST_TYPES.search(media_type))


def is_feed(body: bytes) -> bool:
    """Many servers call one HTML."""
    return bool(_FEED.match(body))


def web_urls(base: str, written: list[str | None]) -> list[str]:
    """Canonical, and without those that are no web addresses."""
    found = []
    for href in filter(None, written[:_MOST_ADDRESSES]):
        with contextlib.suppress(ValueError, SourError):
            found.append(canonical_url(join_url(base, href.strip())))
    return [url for url in found if url.startswith("http")]


def _entry_link(entry: ElementTree.Element) -> str | None:
    for link in entry.findall("{*}link"):
        if link.get("rel", "alternate") == "alternate":
            return link.get("href") or link.text
    guid = entry.find("{*}guid")
    return guid.text if guid is not None and guid.get("isPermaLink") != "false" else None


def _read_xml(url: str, data: bytes) -> Listing | None:
    root = ElementTree.fromstring(data)
    kind = root.tag.rpartition("}")[2]
    if kind in ("urlset", "sitemapindex"):
        urls = web_urls(url, [place.text for place in root.findall("*/{*}loc")])
        return Listing(urls, []) if kind == "urlset" else Listing([], urls)
    if kind in ("rss", "feed", "RDF"):
        entries = root.findall(".//{*}item") + root.findall("{*}entry")
        return Listing(web_urls(url, [*map(_entry_link, entries)]), [], is_feed=True)
    return None


def read_list(url: str, data: bytes) -> Listing | None:
    """None if it is neither. Expat loads no outside entity, and bounds the growth of its own."""
    if data.startswith(b"\x1f\x8b"):
        data = bounded([data], _MOST_BYTES, packed=True)
    data = data.lstrip()
    if data.startswith(b"http"):
        return Listing(web_urls(url, [*data.decode(errors="replace").split()]), [])
    with contextlib.suppress(ElementTree.ParseError, ValueError, LookupError, RecursionError):
        if not data.startswith(b"{"):
            return _read_xml(url, data)
        feed = msgspec.json.decode(data, type=_JsonFeed)
        return Listing(web_urls(url, [item.url for item in feed.items]), [], is_feed=True)
    return None
