"""The cnw3.html example of sections 3.4 and 3.5 of the 1995 paper."""

import pytest

from sour import SourError

URL = "http://www.di.uminho.pt/cnw3.html"
PAGE = """<HTML><HEAD> <TITLE> WWW National Conference </TITLE> </HEAD><BODY>
<H1><CENTER>WWW National Conference <P>
<IMG ALIGN=MIDDLE SRC="/IMI/imi2-ing-interlace.gif"> <P>
Internet Multimedia Information</CENTER></H1>
<H2><CENTER>July 6-8, 1995 <P>
<A HREF="http://www.di.uminho.pt/english-um.html">Minho University</A> <P>
<A HREF="http://s700.uminho.pt/braga.html">Braga</A>,
<A HREF="http://s700.uminho.pt/homepage-pt.html">Portugal</A>
</CENTER></H2></BODY></HTML>"""
DI, S700 = ["www", "di", "uminho", "pt"], ["s700", "uminho", "pt"]
OBJECTS = {
    URL: ("/cnw3.html", "HTML", "HTTPHTML", DI),
    "http://s700.uminho.pt/braga.html": ("/braga.html", "HTML", "HTTPHTML", S700),
    "http://s700.uminho.pt/homepage-pt.html": ("/homepage-pt.html", "HTML", "HTTPHTML", S700),
    "http://www.di.uminho.pt/IMI/imi2-ing-interlace.gif": (
        "/IMI/imi2-ing-interlace.gif", "GIF", "HTTPGIF", DI,
    ),
    "http://www.di.uminho.pt/english-um.html": ("/english-um.html", "HTML", "HTTPHTML", DI),
}  # fmt: skip


def test_it_gives_exactly_the_papers_objects_links_and_members(shelf):
    shelf.read(URL, PAGE)
    page = shelf.show(URL)
    assert [(link.label, link.url) for link in page.links] == [
        ("Part Of", "http://s700.uminho.pt/braga.html"),
        ("Part Of", "http://s700.uminho.pt/homepage-pt.html"),
    ]
    assert [(member.label, member.url) for member in page.members] == [
        ("Member Of", "http://www.di.uminho.pt/IMI/imi2-ing-interlace.gif"),
        ("Member Of", "http://www.di.uminho.pt/english-um.html"),
    ]
    for url, expected in OBJECTS.items():
        found = shelf.show(url)
        assert (found.address, found.type, found.class_, found.domains) == expected
        assert found.linked_from == ([] if url == URL else [URL])
    assert shelf.library.status().pages == 1
    with pytest.raises(SourError, match="not in the library"):
        shelf.show("http://www.di.uminho.pt/other.html")


def test_its_title_and_headings_become_terms(shelf):
    shelf.read(URL, PAGE)
    facets = shelf.show(URL).facets
    topics = {value.term: value.degree for value in facets["topic"]}
    assert topics["www"] == 1 > topics["multimedia"] > 0
    assert [value.term for value in facets["site"]] == ["uminho.pt"]


def test_the_papers_query_on_links_finds_it(shelf):
    shelf.read(URL, PAGE)
    shelf.add(
        "http://example.com/", "Elsewhere", '<a href="http://s700.uminho.pt/homepage-pt.html">x</a>'
    )
    assert shelf.find("tld:pt class:HTTP linksto:http://s700.uminho.pt/homepage-pt.html") == [URL]


def test_images_and_embeds_of_other_hosts_have_their_own_labels(shelf):
    shelf.read(
        URL,
        '<img src="//a.example/x.png"><embed src="//a.example/y"><a href="javascript:go()">z</a>',
    )
    assert [(link.label, link.url) for link in shelf.show(URL).links] == [
        ("Image Of", "http://a.example/x.png"),
        ("Embedded In", "http://a.example/y"),
    ]
