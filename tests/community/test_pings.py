"""Pings, the data that pages embed, and lists of pings."""

import json
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour.extract.rdf import read_rdf
from sour.formats.ping_lists import MEDIA_TYPES, read_list, write_list
from sour.model.errors import SourError
from sour_schema.pings import ImportPings, ListPings, Ping, PingedDocument
from sour_schema.requests import SetRule
from sour_schema.robot import Crawl
from tests.community.samples import DOAP, FOAF, NESTED, OTHER, SIOC, foaf, rdf
from tests.support import article, files_holding

PUBLIC, PRIVATE = "93.184.216.34", "10.0.0.7"
"""Only names for servers on loopback."""


def ping(shelf, url, **options):
    return shelf.library.answer(Ping(url, **options))


def listed(shelf, **options):
    return {one.url: one.vocabularies for one in shelf.library.answer(ListPings(**options))}


def test_a_page_leads_to_its_documents_whose_people_projects_and_posts_are_found(web, shelf):
    head = """<base href="/data/"><link rel="meta" type="application/rdf+xml" href="me.rdf">
        <link rel="alternate" type="text/turtle" href="doap"><link rel="meta" href="dc">
        <link rel="meta" href="gone"><link rel="alternate" type="application/rss+xml" href="rss">"""
    header = {"Link": '</post>; rel="alternate"; type="application/ld+json", </2>; rel="next"'}
    site = web.serve(
        {
            "/": (200, header, article("Home", "Welcome.", around=head)),
            "/data/me.rdf": rdf(foaf(), "text/html"),
            "/data/doap": rdf(DOAP, "application/octet-stream"),
            "/post": rdf(SIOC, "application/ld+json"),
            "/data/dc": rdf(OTHER, "text/turtle"),
        }
    )
    me, doap, post = (site.url + path for path in ("/data/me.rdf", "/data/doap", "/post"))
    reasons = {
        one.url.removeprefix(site.url): one.reason for one in ping(shelf, site.url).discarded
    }
    assert listed(shelf) == {me: ["FOAF"], doap: ["DOAP"], post: ["SIOC"]}
    assert reasons.keys() == {"/data/dc", "/data/gone"}
    assert "none of FOAF" in reasons["/data/dc"] and "404" in reasons["/data/gone"]
    assert len(site.paths) == 6
    assert listed(shelf, vocabulary="DOAP") == {doap: ["DOAP"]}

    for query, url in {
        "Tolhurst": me,
        "herbarium": doap,
        "medlars": post,
        "attr:projects=Quillwort": doap,
    }.items():
        assert shelf.find(query) == [url]
    profile = shelf.show(me)
    assert (profile.title, profile.attributes["people"]) == (
        "Odile Varga",
        "Odile Varga; Bram Tolhurst",
    )
    assert ([link.url for link in profile.links], profile.visits) == (
        ["https://odile.example.org/"],
        [],
    )
    assert shelf.show("https://odile.example.org/").attributes == {"people": "Odile Varga"}


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (OTHER, "none of FOAF"),
        (f"@prefix foaf: <{FOAF}> . {OTHER}", "none of FOAF"),
        (foaf()[:-20], "not valid RDF/XML"),
        ("\x89PNG\0", "not valid Turtle"),
        ('{"@context": 5', "not valid JSON-LD"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "not valid JSON-LD"),
    ],
    ids=range(6),
)
def test_anything_else_is_discarded_with_the_reason(body, reason):
    assert reason in read_rdf(body.encode(), "https://a.example.org/")


def test_a_page_with_no_rdf_is_not_stored_and_a_plain_link_to_a_file_is_followed(web, shelf):
    linking = article("Me", 'My <a href="/me.rdf">FOAF file</a>.')
    site = web.serve({"/": article("Bare", "Words."), "/me": linking, "/me.rdf": rdf(foaf())})
    assert "neither holds nor links" in ping(shelf, site.url).discarded[0].reason
    assert shelf.library.status().pages == 0
    assert [one.url for one in ping(shelf, f"{site.url}/me").kept] == [f"{site.url}/me.rdf"]


def test_the_time_moves_only_with_a_change_and_a_document_that_is_gone_leaves(web, shelf):
    site = web.serve({NESTED: rdf(foaf())})
    url = site.url + NESTED
    (first,), (again,) = ping(shelf, url).kept, ping(shelf, url).kept
    site.pages[NESTED] = rdf(foaf("Odile Marsh"))
    (changed,) = ping(shelf, url).kept
    assert first == again and first.url == url and changed.updated > first.updated
    assert listed(shelf, since=changed.updated.isoformat()) == {url: ["FOAF"]}
    assert listed(shelf, since="2999") == {}
    site.pages[NESTED] = (410, {}, "")
    with pytest.raises(SourError, match="410"):
        ping(shelf, url)
    assert listed(shelf) == {}


def test_no_context_or_entity_is_loaded(web, shelf, tmp_path):
    trap, secret = web.serve({"*": rdf('{"@context": {}}')}), tmp_path / "secret"
    secret.write_text("xylophonist")
    far, named = f"{trap.url}/c", {f"{FOAF}name": "Ada"}
    doctypes = [
        f'<!DOCTYPE r [<!ENTITY x SYSTEM "{far}">]>',
        f'<!DOCTYPE r [<!ENTITY x SYSTEM "{secret.as_uri()}">]>',
        f'<!DOCTYPE r SYSTEM "{far}" [<!ENTITY x "y"><!ENTITY % p SYSTEM "{far}"> %p;]>',
    ]
    contexts = [
        far,
        [[far]],
        {"@import": far},
        {"@context": far},
        {"p": {"@id": "urn:p", "@context": far}},
    ]
    bodies = [foaf("Ada &x;", doctype=doctype) for doctype in doctypes]
    bodies += [json.dumps({"@context": one, "p": {"@context": far}} | named) for one in contexts]
    site = web.serve({f"/{n}": rdf(body) for n, body in enumerate(bodies)})
    site.pages["/needs"] = rdf(json.dumps({"@context": far, "name": "Ada"}))
    site.pages["/"] = "".join(f'<link rel="meta" href="{path}">' for path in site.pages)
    outcome = ping(shelf, site.url)
    assert len(outcome.kept) == len(bodies)
    assert "remote context" in outcome.discarded[0].reason
    assert (trap.paths, shelf.find("xylophonist")) == ([], [])


def test_a_document_that_is_huge_or_swells_is_refused(web, shelf):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    bomb = foaf("&e9;", doctype=f'<!DOCTYPE r [<!ENTITY e0 "{"ha" * 500}">{entities}]>')
    site = web.serve({"/bomb": rdf(bomb), "/huge": rdf(DOAP + " " * 3_000_000)})
    assert "entities" in ping(shelf, f"{site.url}/bomb").discarded[0].reason
    with pytest.raises(SourError, match="larger than"):
        ping(shelf, f"{site.url}/huge")


def test_browsing_notes_embedded_and_advertised_data_and_fetches_nothing(web, shelf):
    site = web.serve({"*": rdf(foaf())})
    data = {
        "@context": [f"{site.url}/c", {"@vocab": FOAF}],
        "@type": "Person",
        "name": "Odile Varga",
    }
    head = f"""<link rel="meta" type="application/rdf+xml" href="/me.rdf">
        <script type="application/ld+json">{json.dumps(data)}</script>"""
    rdfa = """<span typeof="doap:Project"><span typeof="foaf:Person"><b property="foaf:name">Bram</b></span>
        makes <i property="doap:name" content="Quillwort">it</i></span>"""
    shelf.add(f"{site.url}/", "Home", rdfa, around=head)
    profile = shelf.show(site.url)
    assert (sorted(profile.vocabularies), profile.rdf_links) == (
        ["DOAP", "FOAF"],
        [f"{site.url}/me.rdf"],
    )
    assert (profile.attributes["people"], profile.attributes["projects"]) == (
        "Bram; Odile Varga",
        "Quillwort",
    )
    assert shelf.find("Varga") == [profile.url]
    assert (site.paths, listed(shelf)) == ([], {})


def test_nothing_leads_from_a_public_address_or_a_stranger_to_a_private_one(web, shelf):
    inner = web.serve({"*": rdf(foaf())}, "intranet.example.org", PRIVATE)
    local = web.serve({"*": rdf(foaf())})
    links = f'<link rel="meta" href="{inner.url}/a"><link rel="meta" href="{local.url}/a"><link rel="meta" href="file:///a">'
    pages = {"/": links, "/hop": (302, {"Location": local.url}, ""), "/me": rdf(foaf())}
    outer = web.serve(pages, "outer.example.org", PUBLIC)
    assert ping(shelf, outer.url).kept == []
    for url, outside in ((f"{outer.url}/hop", False), (inner.url, True), (local.url, True)):
        with pytest.raises(SourError, match="not a public address"):
            ping(shelf, url, from_outside=outside)
    assert inner.paths == local.paths == []
    assert ping(shelf, f"{outer.url}/me", from_outside=True).kept and ping(shelf, inner.url).kept
    assert (len(listed(shelf)), [*listed(shelf, for_outside=True)]) == (2, [f"{outer.url}/me"])


def test_a_stranger_revives_nothing_learns_no_rule_and_changes_no_page_that_was_read(
    web, shelf, home
):
    site = web.serve({"*": rdf(foaf())}, "outer.example.org", PUBLIC)
    ping(shelf, f"{site.url}/forgettable")
    shelf.forget(f"{site.url}/forgettable")
    shelf.library.answer(SetRule("blocked.example.org", "block"))
    for url in (f"{site.url}/forgettable", "http://blocked.example.org/"):
        assert (
            ping(shelf, url, from_outside=True).discarded[0].reason
            == "this service does not take it"
        )
    assert listed(shelf) == {}
    assert files_holding(home.root, "Varga") == files_holding(home.root, "forgettable") == []
    shelf.add(f"{site.url}/read", "As I read it", "My text.")
    assert ping(shelf, f"{site.url}/read", from_outside=True).kept
    assert shelf.show(f"{site.url}/read").title == "As I read it"


documents = st.builds(
    PingedDocument,
    st.text("a/?&=%<>\"'é;]", max_size=20).map("https://a.example.org/{}".format),
    st.lists(st.sampled_from(["FOAF", "DOAP", "SIOC"]), unique=True),
    st.datetimes(timezones=st.just(UTC)),
)


@given(st.lists(documents, max_size=4), st.sampled_from([*MEDIA_TYPES]))
def test_a_list_is_read_as_it_was_written(found, form):
    assert read_list(write_list(found, form), "list") == found


def test_the_feed_has_what_atom_requires():
    one = PingedDocument("https://a.example.org/", ["FOAF"], datetime.now(UTC))
    feed = ElementTree.fromstring(write_list([one], "atom"))
    for name in (
        "id",
        "title",
        "updated",
        "author/name",
        "entry/id",
        "entry/title",
        "entry/updated",
    ):
        assert feed.findtext(name, namespaces={"": "http://www.w3.org/2005/Atom"})


@pytest.mark.parametrize(
    "data", [b"", b"{}", b"<a/>", b"<pings", b'<!DOCTYPE p [<!ENTITY a "b">]><pings/>', b"\xff"]
)
def test_anything_else_is_not_a_list(data):
    with pytest.raises(SourError, match="not a list of pings"):
        read_list(data, "list")


def test_a_list_is_believed_without_fetching_or_else_checked(web, shelf, tmp_path):
    site, local = web.serve({"/me": rdf(foaf())}, "outer.example.org", PUBLIC), web.serve({})
    urls, path = [f"{site.url}/me", f"{site.url}/gone", local.url, "file:///x"], tmp_path / "list"
    then = datetime(2026, 1, 1, tzinfo=UTC)
    path.write_bytes(write_list([PingedDocument(url, ["SIOC"], then) for url in urls], "atom"))
    results = [shelf.library.answer(ImportPings(str(path))) for _ in range(2)]
    assert [(r.added, r.known, len(r.discarded)) for r in results] == [(2, 0, 2), (0, 2, 2)]
    assert (listed(shelf), site.paths) == ({url: ["SIOC"] for url in urls[:2]}, [])
    assert shelf.library.answer(ImportPings(str(path), fetch=True)).added == 1
    assert (listed(shelf), local.paths) == ({urls[0]: ["FOAF"]}, [])


def test_a_site_that_is_blocked_during_the_fetch_is_not_kept(web, shelf):
    def block(handler):
        shelf.library.answer(SetRule("127.0.0.1", "block"))
        return rdf(foaf())

    assert "blocked" in ping(shelf, web.serve({"/": block}).url).discarded[0].reason
    assert shelf.library.status().pages == 0


def test_only_the_person_brings_a_forgotten_document_back(web, shelf):
    url = web.serve({"/me": rdf(foaf())}, "odile.example.org", PUBLIC).url + "/me"
    ping(shelf, url, from_outside=True)
    shelf.forget(url)
    assert ping(shelf, url, from_outside=True).kept == []
    assert ping(shelf, url).kept and ping(shelf, url, from_outside=True).kept


def test_how_a_document_opens_tells_rdf_from_html_whatever_it_quotes_or_is_served_as(web, shelf):
    bare = """<Project xmlns="http://usefulinc.com/ns/doap#"><name>Quillwort</name></Project>"""
    trackback = '<!-- <rdf:RDF xmlns:rdf="x"></rdf:RDF> --><link rel="meta" href="/0">'
    documents = [
        rdf(f"# Made by hand\n{DOAP}", "text/html"),
        rdf(f"\ufeff{DOAP}", "text/html"),
        rdf(f"[{SIOC}]", "text/html"),
        rdf(bare, "text/html"),
        rdf(f'<#me> <{FOAF}name> "Odile" .', "text/html"),
        rdf(f"# Put <link rel=meta> in your <head>\n{DOAP}", "text/turtle"),
        rdf(foaf(doctype=f"<!-- {'Licence. ' * 300} -->"), "text/html"),
    ]
    pages = {f"/{n}": document for n, document in enumerate(documents)}
    site = web.serve(pages | {"/blog": article("Blog", "Welcome.", around=trackback)})
    for path in pages:
        assert [one.url for one in ping(shelf, site.url + path).kept] == [site.url + path]
    assert [one.url for one in ping(shelf, f"{site.url}/blog").kept] == [f"{site.url}/0"]


def test_a_document_that_is_gone_behind_a_redirect_leaves(web, shelf):
    site = web.serve({"/me": (303, {"Location": "/me.rdf"}, ""), "/me.rdf": rdf(foaf())})
    assert ping(shelf, f"{site.url}/me").kept
    del site.pages["/me.rdf"]
    with pytest.raises(SourError, match="404"):
        ping(shelf, f"{site.url}/me")
    assert listed(shelf) == {}


def test_a_stranger_cannot_replace_a_page_that_was_archived_but_not_read(web, shelf):
    site = web.serve({"/a": article("Archived", "Its old text.")}, "outer.example.org", PUBLIC)
    shelf.library.answer(Crawl(f"{site.url}/a", depth=0, delay=0))
    site.pages["/a"] = rdf(foaf())
    assert ping(shelf, f"{site.url}/a", from_outside=True).kept
    assert shelf.show(f"{site.url}/a").title == "Archived"
