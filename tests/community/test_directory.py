"""What a published directory holds, and what a subscribed one does to a library."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import DCTERMS, Graph, Literal, Namespace, URIRef

from sour.formats.directories import read_directory, write_directory
from sour.model.errors import SourError
from sour.model.published import slug
from sour.views.directory_site import site_files
from sour_schema import directory as asks
from sour_schema.annotations import Annotate
from sour_schema.collections import AddSources
from sour_schema.concepts import Classify, Sql
from sour_schema.conversations import ListTracked
from sour_schema.directory import Citation, FuzzyAttribute, Publication
from sour_schema.exchange import ExportText, Import
from sour_schema.robot import Crawl
from tests.community.samples import NESTED, rdf
from tests.support import article, files_holding, until, write_cbl

SITE = "http://kelp.example.org"
OTTERS, URCHINS, PROXIED = f"{SITE}/otters", f"{SITE}/urchins", SITE + NESTED
TEXT = "Sea otters eat sea urchins, and so the kelp forest grows back along the coast. " * 3
SOUR = Namespace("urn:sour:vocabulary:")


@pytest.fixture
def gather(web, shelf):
    """Serves pages, and has the robot fetch them for the collection."""
    site = web.serve({}, "kelp.example.org", "93.184.216.34")

    def gather(pages):
        site.pages |= {url.removeprefix(SITE): html for url, html in pages.items()}
        shelf.library.answer(AddSources("Kelp", [f"{SITE}/"]))
        for url in pages:
            assert shelf.library.answer(Crawl(url, depth=0, delay=0)).pages == 1

    return gather


def preview(shelf, **choices):
    return shelf.library.answer(asks.PreviewDirectory("kelp", **choices))


def publish(shelf, **choices):
    approval = preview(shelf, **choices).approval
    return Path(shelf.library.answer(asks.PublishDirectory("kelp", approval, **choices)).folder)


def test_a_directory_holds_nothing_that_only_the_person_knows(web, shelf, gather):
    links = [
        URCHINS,
        "https://far.example.net/",
        "http://10.0.0.7/nas",
        "http://wiki.internal/",
        "https://mail.google.com/mail/u/0",
    ]
    cited = " ".join(f'See <a href="{url}">anchorword</a> for more on this.' for url in links)
    inner = web.serve({"/": article("Localword", TEXT)}, "wiki.corp.example.org", "10.0.0.7")
    local = [
        f"{inner.url}/",
        "http://127.0.0.1:1/",
        "http://printer.local/",
        "http://wiki.acmecorp/",
    ]
    pages = {
        OTTERS: article("Otters, by ann@example.org", TEXT, cited),
        URCHINS: article("Urchins", TEXT),
    }
    gather(pages)
    shelf.library.answer(AddSources("Kelp", local))
    shelf.library.answer(Crawl(inner.url, depth=0))
    for url in local[1:]:
        shelf.add(url, "Localword", TEXT)
    shelf.add(URCHINS, "Urchins, for loginword", TEXT, "Welcome back.")
    shelf.add(
        f"{SITE}/readword", "Mine", TEXT, 'See <a href="https://far.example.net/inviteword">it</a>.'
    )
    shelf.library.answer(Annotate([OTTERS], ["tagword"], note="noteword"))
    shelf.library.answer(Classify(OTTERS, "topic", "giftword for Bea"))
    shelf.library.answer(Classify(OTTERS, "field", "music", 0.5))
    shelf.settle()

    seen = preview(shelf)
    assert [one.url for one in seen.citations] == [OTTERS, URCHINS]
    assert seen.citations[0].links == links[:2]
    assert FuzzyAttribute("field", "music", 0.5) in seen.citations[0].facets
    assert {one.url for one in seen.withheld} == {*local, f"{SITE}/readword"}
    assert not (shelf.home.root / "published").exists()
    folder = publish(shelf)
    for secret in (
        "anchorword",
        "loginword",
        "ocalword",
        "readword",
        "tagword",
        "noteword",
        "giftword",
        "ann@",
        "grows back",
        "10.0.0.7",
    ):
        assert files_holding(folder, secret) == [], secret
    folder = publish(shelf, with_read=True, leave_out=[URCHINS])
    assert files_holding(folder, "readword")
    assert files_holding(folder, "inviteword") == files_holding(folder, URCHINS) == []


def test_only_what_was_previewed_is_published_and_forgetting_reaches_it(shelf, gather):
    gather({OTTERS: article("Otters", TEXT, f'<a href="{URCHINS}">More</a> is here.')})
    stale = preview(shelf).approval
    gather({URCHINS: article("Spinyword", TEXT)})
    with pytest.raises(SourError, match="Preview it again"):
        shelf.library.answer(asks.PublishDirectory("Kelp", stale))
    folder = publish(shelf)
    gather({f"{SITE}/laterword": article("Later", TEXT)})
    shelf.forget(URCHINS)
    assert files_holding(folder, OTTERS)
    assert files_holding(folder, "laterword") == files_holding(folder, URCHINS) == []
    assert files_holding(shelf.home.root, "Spinyword") == []
    shelf.library.answer(asks.WithdrawDirectory("KELP"))
    assert not folder.exists()


def cite(url, title="", **topics):
    facets = [FuzzyAttribute("topic", term, degree) for term, degree in topics.items()]
    return Citation(url, title, "HTTPHTML", facets, [URCHINS])


def test_rdflib_reads_a_directory():
    data = write_directory(
        Publication("k", "Kelp", datetime.now(UTC), [cite(PROXIED, "“Otters”", kelp=0.75)])
    )
    graph, page = Graph().parse(data=data, format="json-ld"), URIRef(PROXIED)
    assert [*graph.objects(None, DCTERMS.hasPart)] == [page]
    assert graph.value(page, DCTERMS.title) == Literal("“Otters”")
    assert graph.value(page, DCTERMS.references) == URIRef(URCHINS)
    fuzzy = graph.value(page, SOUR.fuzzyAttribute)
    assert [graph.value(fuzzy, SOUR[name]).value for name in ("facet", "term", "degree")] == [
        "topic",
        "kelp",
        0.75,
    ]
    assert read_directory(data, "").citations[0].url == PROXIED


def test_the_site_keeps_text_as_text_and_every_link_in_it_leads_somewhere():
    hostile = "../<x-evil>\"'"
    citations = [
        cite(f"{SITE}/{n}", hostile, **{hostile: 1, "C++": 0.5, "C#": n / 300}) for n in range(250)
    ]
    files = dict(
        site_files(Publication("k", hostile, None, [*citations, cite("javascript:alert(1)")]))
    )
    targets = {href for text in files.values() for href in re.findall(r'href="([^"]*)"', text)}
    assert {href for href in targets if not href.startswith(SITE)} == {
        *files,
        "directory.jsonld",
    }
    assert len(files) == 1 + 4 * 3
    assert not any("<x-evil" in text for text in files.values())


@given(st.text(min_size=1), st.text(min_size=1))
def test_different_names_have_different_safe_folders(one, other):
    assert re.fullmatch("[a-z0-9-]*", slug(one))
    assert (slug(one) == slug(other)) == (one.casefold().split() == other.casefold().split())


def offer(site, *citations):
    site.pages["/d"] = rdf(write_directory(Publication("k", "Ann's kelp", None, [*citations])))
    return f"{site.url}/d"


def test_entries_join_fuzzy_queries_with_their_origin_and_leave_again(web, shelf, home):
    shelf.add(URCHINS, "Urchins as I read them", TEXT)
    own, site = shelf.show(URCHINS).facets, web.serve({})
    entries = [
        cite(OTTERS, "Holdfastword", zostera=0.9),
        cite(PROXIED, "Weak", zostera=0.4),
        cite(URCHINS, "Spam", zostera=1),
    ]
    url = offer(
        site,
        *entries,
        cite("http://10.0.0.7/"),
        cite("javascript:x"),
        cite("https://mail.google.com/mail"),
    )
    assert shelf.library.answer(asks.Subscribe(url)).entries == 3

    (hit,) = shelf.search("about:zostera>=0.6").hits
    assert (hit.url, hit.origin, hit.read, hit.matches[0].level) == (
        OTTERS,
        "Ann's kelp (127.0.0.1)",
        False,
        0.9,
    )
    assert shelf.show(OTTERS).class_ == "HTTPHTML"
    assert OTTERS in shelf.find("class:HTTPHTML")
    assert shelf.find("about:zostera>=0.3") == [OTTERS, PROXIED]
    rows = shelf.library.answer(
        Sql("select url, origin from pages where about(id, 'zostera') > 0.6")
    ).rows
    assert rows == [[OTTERS, hit.origin]]
    assert [member.url for member in shelf.show(OTTERS).members] == [URCHINS]
    assert (shelf.show(URCHINS).facets, shelf.show(URCHINS).title) == (
        own,
        "Urchins as I read them",
    )
    assert shelf.related(URCHINS) == []
    exported = shelf.library.answer(ExportText()).text
    assert URCHINS in exported and "Holdfastword" not in exported

    shelf.library.answer(asks.Unsubscribe(url))
    assert (shelf.find("about:zostera>=0.1"), shelf.library.status().pages) == ([], 1)
    assert files_holding(home.root, "Holdfastword") == files_holding(home.root, "zostera") == []


def test_an_entry_that_is_read_or_tagged_becomes_the_persons_own(web, shelf):
    url = offer(
        web.serve({}), cite(OTTERS, "Theirs", zostera=1), cite(PROXIED, "Tagged", zostera=1)
    )
    shelf.library.answer(asks.Subscribe(url))
    shelf.read(OTTERS, text=TEXT, title="Mine", media_type="text/plain")
    assert shelf.show(OTTERS).class_ == "HTTPTXT"
    shelf.library.answer(Annotate([PROXIED], ["later"]))
    assert shelf.find("about:zostera") == [PROXIED]
    shelf.library.answer(asks.Unsubscribe(url))
    assert (shelf.find("about:zostera"), shelf.find("tag:later"), shelf.find("Mine")) == (
        [],
        [PROXIED],
        [OTTERS],
    )


def test_a_refresh_follows_the_publisher_survives_a_failure_and_revives_nothing(web, shelf):
    site, gone = web.serve({}), f"{SITE}/gone"
    shelf.library.answer(
        asks.Subscribe(offer(site, *(cite(url, zostera=1) for url in (OTTERS, URCHINS, gone))))
    )
    shelf.forget(URCHINS)
    offer(site, cite(OTTERS, "Renamed", zostera=0.5), cite(URCHINS, zostera=1))
    shelf.library.answer(asks.RefreshDirectories())
    site.pages["/d"] = rdf('{"broken')
    (state,) = shelf.library.answer(asks.RefreshDirectories())
    assert state.entries == 1 and "not a directory" in state.problem
    assert [(h.title, h.matches[0].level) for h in shelf.search("about:zostera>=0.1").hits] == [
        ("Renamed", 0.5)
    ]


def test_a_name_that_was_public_cannot_later_lead_to_a_private_address(web, shelf):
    site = web.serve({}, "ann.example.org", "93.184.216.34")
    shelf.library.answer(asks.Subscribe(offer(site, cite(OTTERS))))
    inner = web.serve(site.pages, "ann.example.org", "10.0.0.7")
    assert "not a public address" in shelf.library.answer(asks.RefreshDirectories())[0].problem
    assert inner.paths == []


def test_a_foreign_file_fetches_and_publishes_nothing_until_it_is_trusted(web, shelf, tmp_path):
    shelf.add(URCHINS, "Mine", TEXT)
    site = web.serve({})
    said = [
        {"type": "subscription", "url": offer(site, cite(OTTERS, zostera=1)), "zone": "loopback"},
        {"type": "tracked", "url": site.url},
        {"type": "publication", "name": "x", "citations": [{"url": "nonsense"}]},
    ]
    path = str(write_cbl(tmp_path / "foreign.cbl", *said))
    shelf.library.answer(Import([path]))
    assert shelf.library.answer(asks.ListDirectories()) == asks.Directories([], [])
    assert (shelf.library.answer(ListTracked()), site.paths) == ([], [])
    shelf.library.answer(Import([path], trust=True))
    until(lambda: shelf.find("about:zostera") == [OTTERS])


def test_entries_teach_the_thesaurus_nothing(web, shelf):
    entries = [
        cite(f"{SITE}/{n}", **{f"zostera{n % 4}": 1, f"posidonia{n % 4}": 1}) for n in range(80)
    ]
    shelf.library.answer(asks.Subscribe(offer(web.serve({}), *entries)))
    shelf.reopen()
    assert len(shelf.find("about:zostera1>=0.2", limit=100)) == 20
    assert shelf.library.answer(Sql("select * from arcs where repository = 'learned'")).rows == []


def test_a_forgotten_entry_stays_out_unless_it_went_with_a_span_of_time(web, shelf):
    site, read = web.serve({}), f"{SITE}/read"
    shelf.add(read, "Mine", TEXT)
    shelf.forget(read)
    url = offer(site, *(cite(url, zostera=1) for url in (OTTERS, URCHINS, read, PROXIED)))
    shelf.library.answer(asks.Subscribe(url))
    shelf.forget(URCHINS)
    offer(site, cite(OTTERS, zostera=1))
    shelf.library.answer(asks.RefreshDirectories())
    offer(site, *(cite(url, zostera=1) for url in (OTTERS, URCHINS, read, PROXIED)))
    shelf.library.answer(asks.RefreshDirectories())
    assert set(shelf.find("about:zostera")) == {OTTERS, PROXIED}
    shelf.forget(OTTERS, since="1 hour ago")
    assert shelf.library.answer(asks.RefreshDirectories())[0].entries == 1
    assert shelf.library.answer(asks.Subscribe(url)).entries == 2
