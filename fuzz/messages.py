"""Frames from a browser, and queries, each answered by a small real library."""

import contextlib
import io
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from hypothesis import strategies as st

from fuzz.mutating import SCRAPS, spoilt_bytes, spoilt_json, spoilt_text
from fuzz.target import Target
from sour.daemon.decoding import Refusal, decode
from sour.query.syntax import FILTERS
from sour.relay import Browser
from sour.service.handlers import HANDLERS
from sour_schema import requests
from sour_schema.collections import AddSources
from sour_schema.views import ManagerView, SidebarSearch, SidebarView
from tests.formats.libraries import URLS, WORDS, fields_of
from tests.formats.samples import contents, new_shelf
from tests.support import Shelf, article

_REACHING_OUT = ("robot", "community", "importing", "exporting", "syncing")
_QUERIES = [
    '"walrus narwhal" OR (x1 AND NOT it\'s) -搜索 wal* sort:recent',
    "about:www>=0.6 genre:recipe site:a.example/x topic:otter>60%",
    'attr:author="Ada" attr:published>=2016-05 visits:2..5 after:3 weeks ago before:2026-05',
    f"linksto:{URLS[0]} linkedfrom:{URLS[1]} memberof:{URLS[2]} narrower:{URLS[0]}",
    "C++ os.path thread-safe walrsu title:walrus url:example tag:* is:read",
]
_KNOWN = {
    "urls": st.lists(st.sampled_from(URLS), max_size=2),
    "other": st.sampled_from(URLS),
    "name": st.sampled_from([*WORDS[:2], "starter"]),
    **dict.fromkeys(("parent", "owner"), st.sampled_from([*WORDS[:2], "URL"])),
}
"""A request that names nothing in the library is refused before it does anything."""
_VALUES = st.sampled_from([*WORDS, *URLS, *SCRAPS])
_FILTERED = st.builds("{}:{}".format, st.sampled_from(FILTERS), _VALUES)
QUERIES = spoilt_text(st.sampled_from(_QUERIES), [" OR ", " NOT ", *(f" {f}:" for f in FILTERS)])
QUERIES |= st.lists(_FILTERED | _VALUES, min_size=1, max_size=3).map(" ".join)


def _fill(shelf: Shelf) -> None:
    for url, word in zip(URLS, WORDS, strict=False):
        shelf.add(url, word, f'A walrus and a narwhal. <a href="{URLS[0]}">{word}</a>')
    shelf.library.answer(AddSources(WORDS[0], URLS[:1]))
    shelf.settle()


def _answer(shelf: Shelf, data: bytes) -> None:
    with contextlib.suppress(Refusal):
        if type(request := decode(data)) in HANDLERS and _stays_here(type(request)):
            msgspec.json.encode(shelf.library.answer(request))


def _stays_here(kind: type) -> bool:
    """A request that names a file or fetches is not to be sent at random."""
    pace, function = HANDLERS[kind]
    is_inner = not any(part in function.__module__ for part in _REACHING_OUT)
    return pace == "question" or (pace == "change" and is_inner)


def _requests(kind: Any) -> st.SearchStrategy[object]:
    known = {name: _KNOWN[name] for name in kind.__struct_fields__ if name in _KNOWN}
    return st.builds(
        lambda fields, named: {"type": kind.__struct_config__.tag} | fields | named,
        fields_of(kind),
        st.fixed_dictionaries(known),
    )


@st.composite
def _framed(draw: st.DrawFn, messages: st.SearchStrategy[bytes]) -> bytes:
    parts = [draw(messages)]
    if draw(st.integers(0, 4)) == 0:
        text, cut = parts[0].decode(errors="replace"), draw(st.integers(0, 200))
        pieces = [{"piece": text[:cut], "more": True}, {"piece": text[cut:], "more": False}]
        parts = [*map(msgspec.json.encode, pieces)]
    return b"".join(struct.pack("=I", len(part)) + part for part in parts)


def look_at(shelf: Shelf, url: str) -> None:
    for tab in ("", "visits", "links", "changes", "profile"):
        shelf.library.answer(ManagerView({"page": url, "tab": tab}))
    shelf.library.answer(SidebarView(url))


def look_around(shelf: Shelf) -> None:
    """Whatever was taken in can be shown and exported."""
    shelf.settle()
    for view in ("", "trails", "sessions", "subjects", "map", "thesaurus", "settings"):
        shelf.library.answer(ManagerView({"view": view} if view else {}))
    contents(shelf)


@contextlib.contextmanager
def frames(folder: Path) -> Iterator[Target]:
    with new_shelf(folder / "home") as shelf:
        _fill(shelf)
        kinds = sorted(filter(_stays_here, HANDLERS), key=lambda kind: kind.__name__)
        visit = requests.Visit("v", shelf.show(URLS[0]).last_read, via=URLS[1:2])
        capture = msgspec.json.encode(requests.Capture(URLS[0], visit, article(*WORDS)))
        samples = st.one_of(*map(_requests, kinds), *[st.just(msgspec.json.decode(capture))] * 5)
        messages = spoilt_json(samples)

        def check(stream: bytes) -> None:
            for message in Browser(io.BytesIO(stream), io.BytesIO()).messages():
                _answer(shelf, message)

        whole = _framed(messages)
        broken = _framed(spoilt_bytes(messages)) | spoilt_bytes(whole)
        cases = st.integers(0, 3).flatmap(lambda turn: whole if turn else broken)
        yield Target(cases, check, lambda: look_around(shelf))


@contextlib.contextmanager
def queries(folder: Path) -> Iterator[Target]:
    with new_shelf(folder / "home") as shelf:
        _fill(shelf)

        def check(query: str) -> None:
            for request in (
                requests.Search(query),
                SidebarSearch(query),
                ManagerView({"q": query}),
                requests.Forget(query=query, count_only=True),
            ):
                _answer(shelf, msgspec.json.encode(request))

        yield Target(QUERIES, check)
