"""Every format that is imported, CBL among them: the readers alone, and through to a library."""

import contextlib
import gzip
import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from hypothesis import strategies as st

from fuzz.messages import look_around, look_at
from fuzz.mutating import spoilt_bytes, spoilt_json
from fuzz.target import Target
from sour import SourError
from sour.formats.directories import read_directory
from sour.formats.ping_lists import read_list, write_list
from sour.formats.skos import read_skos, write_skos
from sour.robot import lists
from sour_schema.catalogue import STATEMENTS
from sour_schema.pings import PingedDocument
from sour_schema.thesaurus import Arc, Term
from tests.formats import samples
from tests.formats.libraries import URLS, fields_of
from tests.formats.samples import MAY, MAY_S, OTTERS, contents, imported, items, new_shelf, written
from tests.formats.test_documents import RECORDS
from tests.formats.test_readers import FORMATS
from tests.support import article

_AT, _KEY = MAY.isoformat(), "0123456789abcdef"
_VISIT = {"url": OTTERS, "title": "Otters", "time_usec": MAY_S * 10**6, "visit_id": 2}
_JSON = [content for content, _ in FORMATS.values() if not isinstance(content, str)] + [
    {"Browser History": [_VISIT | {"from_time_usec": MAY_S * 10**6, "from_visit_id": 1}]},
    [{"header": "Chrome", "title": "Visited Otters", "time": _AT, "titleUrl": OTTERS}],
]
_TEXTS = [content.encode() for content, _ in FORMATS.values() if isinstance(content, str)] + [
    b"".join(RECORDS),
    article("Otters", "They float.").encode(),
    b"---\ntitle: Tides\ntags: [sea, moon]\ndate: 2019-06-01\n---\n# Tides\n\nThey *turn*.",
]
_VERSION = {"at": _AT, "last_at": _AT, "title": "Otters", "language": "en", "turn": 1}
_VERSION["text"] = {"main": [["heading", "Otters", 1]], "metadata": {"published": "2016-05-19"}}
_VERSION["references"] = [["Member Of", URLS[1], "Otters", 0, 1, [2]]]
_TRACES = {
    "redirects": [{"source": _KEY, "sites": [_KEY], "visit": "v"}],
    "ping": {"vocabularies": ["FOAF"], "updated": _AT},
    "provenance": {"first_at": _AT, "checked_at": _AT, "zone": "public", "text_digest": _KEY * 2},
}
_KEPT = {"type": "page", "url": URLS[0], "inserted_at": _AT, "title": "Otters", "title_at": _AT}
_KEPT["visits"] = [{"id": "v", "at": _AT, "seconds": 2, "from_visit": "u", "from_page": _KEY}]
_KEPT |= {"versions": [_VERSION], "traces": _TRACES, "media_type": "text/html"}
_PAGES = st.sampled_from([_KEPT, {"type": "page", "url": URLS[1], "html": "<p>Kelp", "at": _AT}])
_SAID = st.one_of(
    fields_of(kind).map(lambda fields, name=name: {"type": name, "stated": _AT} | fields)
    for name, kind in STATEMENTS.items()
)
_CBL = st.lists(spoilt_json(_PAGES | _SAID), min_size=1, max_size=4).map(b"\n".join)
_NAMES = st.sampled_from(["export", "export", "a.csv", "a.md", "a.html", "a.cbl"])


def _zipped(data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("part.csv"), data)
    return packed.getvalue()


def _exports(folder: Path) -> st.SearchStrategy[bytes]:
    visits = [(1, 0, 0, 0x30000001), (1, 5, 1, 0x30000000)]
    history = samples.chromium_history(folder / "History", [(OTTERS, "Otters")], visits)
    whole = st.sampled_from([*_TEXTS, *(json.dumps(content).encode() for content in _JSON)])
    packed = whole.map(lambda data: gzip.compress(data, mtime=0)) | whole.map(_zipped)
    sound = history.read_bytes()
    damaged = st.builds(  # In place, since a database with a byte more is refused at once.
        lambda at, byte: sound[:at] + bytes([byte]) + sound[at + 1 :],
        st.sampled_from([at for at, byte in enumerate(sound) if byte]),
        st.integers(0, 255),
    )
    return st.one_of(
        *(spoilt_bytes(source) for source in (whole, whole, packed, _CBL)),
        *(spoilt_json(st.sampled_from(_JSON)), _CBL, damaged),
    )


def _others() -> st.SearchStrategy[bytes]:
    """Lists of pings, directories, thesauri, feeds and sitemaps."""
    pings = [PingedDocument(OTTERS, ["FOAF"], MAY)]
    citation = {"url": OTTERS, "title": "", "class": "HTTP", "facets": [], "links": [OTTERS]}
    found = [write_list(pings, form) for form in ("json", "xml", "atom")]
    found.append(json.dumps({"@type": "Directory", "version": 1, "citations": [citation]}).encode())
    thesaurus = [Term("otter", ["Lutra"])], [Arc("otter", "mammal", 0.9, broader=True)]
    found += [write_skos(*thesaurus, syntax).encode() for syntax in ("turtle", "xml")]
    found.append(f"<urlset><url><loc>{OTTERS}</loc></url></urlset>".encode())
    found.append(json.dumps({"version": "1.1", "items": [{"url": OTTERS}]}).encode())
    return spoilt_bytes(st.sampled_from([*found, gzip.compress(found[-2], mtime=0)]))


@contextlib.contextmanager
def readers(folder: Path) -> Iterator[Target]:
    def check(case: tuple[bytes, str]) -> None:
        data, name = case
        path = written(folder, data, name or "other")
        if name:
            items(path)
            return
        for read in (read_list, read_directory, lambda _, name: read_skos(path, name)):
            with contextlib.suppress(SourError):
                read(data, "other")
        lists.read_list(OTTERS, data)

    cases = st.tuples(_exports(folder), _NAMES) | st.tuples(_others(), st.just(""))
    yield Target(cases, check)


@contextlib.contextmanager
def imports(folder: Path) -> Iterator[Target]:
    with new_shelf(folder / "home") as shelf:

        def check(case: tuple[bytes, str]) -> None:
            imported(shelf, written(folder, *case), trust=True)
            if shelf.library.find_page(URLS[0]):
                look_at(shelf, URLS[0])

        def comes_back() -> None:
            look_around(shelf)
            with new_shelf(folder / "other") as other:
                before = contents(shelf)
                done = imported(other, samples.exported(shelf, folder / "all.cbl"))
                assert not done.problems, done.problems
                assert not (differing := {*before} ^ {*contents(other)}), sorted(differing)[:4]

        yield Target(st.tuples(_exports(folder), _NAMES), check, comes_back)
