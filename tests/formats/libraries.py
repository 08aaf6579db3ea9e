"""Strategies for whatever can happen to a library, with statements of every kind there is."""

import contextlib
from datetime import datetime, timedelta

import msgspec
from hypothesis import strategies as st
from msgspec import inspect

from sour.store import statements
from sour_schema import requests
from sour_schema.catalogue import STATEMENTS
from tests.formats.samples import MAY
from tests.support import article

SITES = ["a.example", "b.example", "sub.b.example"]
URLS = [f"https://{site}/{path}" for site in SITES for path in ("", "?q=caf%C3%A9")]
WORDS = ["walrus", "Narwhal", 'say "hi"', "搜索", "it's", "a\\b", "x1"]
_TEXTS = st.lists(st.sampled_from([*WORDS, "\n", "\u2028"]), min_size=1, max_size=3).map(" ".join)
_MOMENTS = st.integers(0, 5).map(lambda hours: MAY + timedelta(hours=hours))


def _values(kind, name=""):
    match kind:
        case inspect.Metadata():
            return _values(kind.type, name)
        case inspect.StrType() if name.endswith("url") or name in ("site", "links"):
            return st.sampled_from(SITES if name == "site" else URLS)
        case inspect.StrType():
            return st.sampled_from(WORDS) if kind.pattern or name == "title" else _TEXTS
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.UnionType():
            return st.one_of([_values(option, name) for option in kind.types])
        case inspect.ListType():
            return st.lists(_values(kind.item_type, name), max_size=3)
        case inspect.DictType():
            return st.dictionaries(_values(kind.key_type), _values(kind.value_type), max_size=2)
        case inspect.StructType():
            return st.fixed_dictionaries(
                {f.encode_name: _values(f.type, f.name) for f in kind.fields}
            )
    simple = {
        inspect.BoolType: st.booleans(),
        inspect.NoneType: st.none(),
        inspect.IntType: st.integers(1, 9),
        inspect.FloatType: st.sampled_from([0.25, 1.0]),
        inspect.DateTimeType: _MOMENTS.map(datetime.isoformat),
        inspect.BytesType: st.just("AAAA"),
    }
    return simple[type(kind)]


def _valid(fields, kind):
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(fields, kind)


def fields_of(kind):
    return _values(inspect.type_info(kind))


def statements_of(kind):
    return fields_of(kind).map(lambda fields: _valid(fields, kind)).filter(bool)


def _capture(url, number, at, how, origin, text, link):
    seen = requests.Visit(f"v{number}", at, how, f"v{origin}", via=[link] * (origin % 2))
    body = f'{text} <a href="{link}">{text}</a>'
    html = text and article(text, body, around='<meta name="author" content="Ada">')
    return requests.Capture(url, seen, html, media_type="text/html")


_VISITS = st.integers(0, 30)
captures = st.builds(
    _capture,
    *(st.sampled_from(URLS), _VISITS, _MOMENTS, st.sampled_from(["link", "typed", "reload"])),
    *(_VISITS, st.none() | _TEXTS, st.sampled_from(URLS)),
)
attention = st.builds(requests.Attend, _VISITS.map("v{}".format), st.integers(1, 99))
# An action would go on changing the library by itself.
sayings = st.tuples(
    st.one_of([statements_of(kind) for name, kind in STATEMENTS.items() if name != "action"]),
    st.sampled_from([False, False, True]),
)
forgettings = st.one_of(
    st.sampled_from(URLS).map(lambda url: requests.Forget([url])),
    st.sampled_from(SITES).map(lambda site: requests.Forget(site=site)),
    _MOMENTS.map(lambda at: requests.Forget(since=at.isoformat())),
)


def happen(shelf, event):
    library = shelf.library
    if isinstance(event, tuple):
        library.write(lambda: statements.put(library.db, event[0], removed=event[1]))
    else:
        library.answer(event)
