"""Reads history from JSON: Google Takeout's Chrome history and activity, and Safari's export.

The extension sends its browser's history in the first of these forms, with the ids of visits.
"""

import zlib
from collections.abc import Iterator

from sour.conceptualize.wrappers import unwrapped
from sour.formats.by_url import sorted_by_url
from sour.formats.entries import NOT_A_PAGE, Entry, Skipped, Visited, listed_visit
from sour.formats.json_files import Object, entries, has_keys, streamed, text_in
from sour.formats.moments import read_moment
from sour.formats.source import Source
from sour_schema.results import Arrival

PASSED_THROUGH = "it is a redirect, a frame or a download"
_ARRIVALS: dict[str, Arrival] = {
    "link": "link",
    "form_submit": "link",
    "typed": "typed",
    "auto_bookmark": "bookmark",
    "generated": "search",
    "keyword": "search",
    "keyword_generated": "search",
    "reload": "reload",
}


def _visit(visit: Object) -> Visited | Skipped:
    transition, url = text_in(visit, "page_transition").lower(), str(visit["url"])
    at = read_moment(visit["time_usec"])
    if not at:
        raise ValueError("it has no time")
    if transition.endswith("subframe") or visit.get("destination_url"):
        return Skipped(PASSED_THROUGH)
    mark = int(visit.get("visit_id") or zlib.crc32(url.encode()))
    kept = listed_visit(at, mark, _ARRIVALS.get(transition, "other"))
    if origin_at := read_moment(visit.get("from_time_usec")):
        kept.from_visit = listed_visit(origin_at, int(visit["from_visit_id"])).id
    return Visited(url, text_in(visit, "title"), [kept])


def is_history_json(source: Source) -> bool:
    return has_keys(source, "{", "Browser History") or has_keys(source, "{", "history", "time_usec")


def read_history_json(source: Source) -> Iterator[Entry]:
    key = "Browser History" if has_keys(source, "{", "Browser History") else "history"
    return sorted_by_url(source, entries(streamed(source, f"{key}.item"), _visit))


def is_activity(source: Source) -> bool:
    return has_keys(source, "[", "header", "time", "products|titleUrl")


def _activity(activity: Object) -> Visited | Skipped:
    url = text_in(activity, "titleUrl")
    if not url:
        return Skipped(NOT_A_PAGE)
    title = text_in(activity, "title").removeprefix("Visited ").removeprefix("Watched ")
    return _visit({"url": unwrapped(url), "title": title, "time_usec": activity["time"]})


def read_activity(source: Source) -> Iterator[Entry]:
    return sorted_by_url(source, entries(streamed(source, "item"), _activity))
