"""Who talks about a URL, what it talks about, and what shares its site."""

import base64
from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from sour.conceptualize.spaces import space_of
from sour.conceptualize.wrappers import unwrapped
from sour_schema.conversations import GetConversation
from tests.community.samples import NESTED
from tests.support import article, files_holding, visit

TARGET = "https://target.example.org/post"


def says(*urls):
    return [f'There is a fine piece on <a href="{url}">this subject</a> elsewhere.' for url in urls]


def around(shelf, url, **options):
    return shelf.library.answer(GetConversation(url, **options))


def urls(voices):
    return {voice.url for voice in voices}


def weave(shelf, links):
    for url, targets in links.items():
        shelf.add(url, f"Page at {url}", "Some words of its own come first.", *says(*targets))


def test_use_case_1_a_personal_page_links_to_its_own_pages_and_a_reader_talks_about_it(shelf):
    home, reader = "https://fred.example.org/", "https://jots.example.net/digging"
    blog, cv, unlinked = (f"{home}{path}" for path in ("blog", "cv", "photos"))
    weave(shelf, {home: [blog, cv], blog: [], cv: [], unlinked: [], reader: [home]})
    found = around(shelf, home)
    assert urls(found.inbound) == {reader}
    assert [voice.url for voice in found.outbound] == [blog, cv]
    assert urls(found.same_site) == {blog, cv, unlinked}


def test_use_case_2_a_site_that_hides_its_blog_is_joined_to_it_by_the_blogs_link(shelf):
    site, blog = "https://librarylaw.example.org/", "https://librarylaw.typepad.com/"
    weave(shelf, {site: [], blog: [site]})
    found = around(shelf, site)
    assert (urls(found.inbound), found.outbound, found.same_site) == ({blog}, [], [])
    assert urls(around(shelf, blog).outbound) == {site}


def test_use_case_3_a_blog_on_one_topic_talks_about_its_services_read_or_not(shelf):
    blog, services = "https://news.example.org/", [f"https://s{n}.example.com/" for n in range(3)]
    weave(shelf, {blog: services, services[0]: []})
    found = around(shelf, blog).outbound
    assert [(voice.url, voice.read) for voice in found] == [(s, s == services[0]) for s in services]
    assert urls(around(shelf, services[2]).inbound) == {blog}


def test_use_case_4_an_egocentric_bloggers_posts_talk_about_each_other(shelf):
    one, two, three = (f"https://pacific.blogspot.com/{n}" for n in range(3))
    weave(shelf, {one: [two], two: [one, three], three: [two], "https://other.blogspot.com/": []})
    found = around(shelf, two)
    assert urls(found.inbound) == urls(found.outbound) == urls(found.same_site) == {one, three}
    assert all(voice.own_site for voice in found.inbound + found.outbound)


def test_use_case_5_a_photo_album_has_its_admirers_and_other_albums_beside_it(shelf):
    album, other = "https://www.flickr.com/photos/nattu/", "https://www.flickr.com/photos/nattu2/"
    fan, photo = "https://fan.example.org/", "https://flickr.com/photos/nattu/123"
    weave(shelf, {fan: [album], photo: [], other: []})
    found = around(shelf, album)
    assert (urls(found.inbound), urls(found.same_site)) == ({fan}, {photo})
    assert (urls(found.neighbours), found.site) == ({other}, "flickr.com/photos/nattu")


def test_use_case_6_a_piece_of_news_stands_between_what_it_cites_and_what_came_later(shelf):
    news, earlier = "https://zd.example.com/programming", "https://nets.example.org/urls"
    weave(shelf, {news: [earlier]})
    for name, day in (("wrong", "2006-07-30"), ("right", "2006-07-21")):
        dated = f'<meta property="article:published_time" content="{day}">'
        shelf.add(f"https://{name}.example.net/", name, *says(news), around=dated)
    found = around(shelf, news)
    assert urls(found.outbound) == {earlier}
    assert [(v.title, f"{v.date:%F}") for v in found.inbound] == [
        ("wrong", "2006-07-30"),
        ("right", "2006-07-21"),
    ]


def test_use_case_7_a_persona_in_one_community_is_talked_about_in_another(shelf):
    persona, journal = "https://myspace.com/2220s", "https://2220s.livejournal.com/"
    others = {"https://myspace.com/2220something", "https://www.myspace.com/tom"}
    mate = "https://mate.livejournal.com/"
    weave(shelf, {journal: [persona], f"{persona}/blog": [], mate: []} | dict.fromkeys(others, ()))
    found = around(shelf, persona)
    assert (urls(found.inbound), urls(found.same_site)) == ({journal}, {f"{persona}/blog"})
    assert urls(found.neighbours) == others
    assert (around(shelf, journal).same_site, urls(around(shelf, journal).neighbours)) == (
        [],
        {mate},
    )


SITES = [
    ("https://docs.python.org/3/", "http://www.python.org/", True),
    ("https://a.github.io/", "https://b.github.io/", False),
    ("https://github.com/ann/x", "https://github.com/ann?tab=stars", True),
    ("https://github.com/ann/x", "https://github.com/anne/x", False),
    ("https://cs.uni.edu/~ann/a", "https://cs.uni.edu/~ann/b/c", True),
    ("https://cs.uni.edu/~ann/a", "https://cs.uni.edu/~bob/a", False),
    ("https://cs.uni.edu/~ann/a", "https://cs.uni.edu/%7Eann/d", True),
    ("https://cs.uni.edu/%7eann/e", "https://cs.uni.edu/~ann/a", True),
    ("https://medium.com/@ann/a", "https://medium.com/@bob/a", False),
    ("https://ann.substack.com/p/a", "https://bob.substack.com/p/a", False),
    ("https://old.reddit.com/r/tea/1", "https://www.reddit.com/r/tea/2", True),
    ("https://a.co.uk/", "https://b.co.uk/", False),
    ("http://127.0.0.1:81/a", "http://127.0.0.1:81/b", True),
    ("http://127.0.0.1:81/a", "http://127.0.0.1:810/a", False),
    ("file:///notes/a.md", "file:///notes/b.md", True),
    ("file:///notes/a.md", "file:///tax/b.md", False),
]


def test_one_persons_space_is_the_site(shelf):
    weave(shelf, {url: [] for one, other, _ in SITES for url in (one, other)})
    for one, other, same in SITES:
        found = around(shelf, one)
        assert (space_of(one).name == space_of(other).name) == same
        assert (other in urls(found.same_site)) == same, one
        assert found.same_site_total == len(found.same_site)


def test_links_in_menus_and_footers_do_not_count(shelf):
    menu = f'<nav><a href="{TARGET}">Target</a><a href="/">Home</a></nav>'
    html = article("Busy", "An article with no link. " * 20, around=menu)
    shelf.read("https://a.example.net/", f'{html}<footer>© <a href="{TARGET}">Made by</a></footer>')
    assert around(shelf, TARGET).inbound == around(shelf, "https://a.example.net/").outbound == []


def test_the_sentence_is_the_one_with_the_link_though_its_words_stand_earlier(shelf):
    linking = f'Dr. Vance objects. She explains why, e.g. <a href="{TARGET}">here</a>, at length! Then she left.'
    shelf.add("https://a.example.net/", "Row", "We begin here with other matters.", linking)
    (voice,) = around(shelf, TARGET).inbound
    assert (voice.anchor, voice.sentence) == ("here", "She explains why, e.g. here, at length!")


def test_the_last_link_of_a_long_list_counts(shelf):
    weave(shelf, {"https://list.example.net/": [f"{TARGET}{n}" for n in range(400)]})
    assert urls(around(shelf, f"{TARGET}399").inbound) == {"https://list.example.net/"}
    assert around(shelf, "https://list.example.net/").outbound_total == 400


def test_tracking_parameters_and_wrappers_hide_no_link(shelf):
    inner = quote(f"{TARGET}?utm_source=x", safe="")
    ways = [
        f"{TARGET}?utm_campaign=y&fbclid=1#top",
        TARGET.replace("https", "http"),
        f"https://www.google.co.uk/url?sa=t&q=&url={inner}&usg=1",
        f"https://duckduckgo.com/l/?uddg={inner}&rut=2",
        f"https://www.bing.com/ck/a?p=1&u=a1{base64.urlsafe_b64encode(TARGET.encode()).decode().rstrip('=')}",
        f"https://r.search.yahoo.com/_ylt=A/RV=2/RU={inner}/RK=2/RS=x",
        f"https://l.facebook.com/l.php?u={quote(f'https://www.google.com/url?q={inner}', safe='')}",
    ]
    weave(shelf, {f"https://s{n}.example.net/": [way] for n, way in enumerate(ways)})
    weave(shelf, {"https://no.example.net/": [f"https://translate.example.com/url?q={inner}"]})
    for asked in (TARGET, ways[0], ways[-1]):
        assert urls(around(shelf, asked).inbound) == {
            f"https://s{n}.example.net/" for n in range(7)
        }


@given(st.text("ab/?&=%#+:25F", max_size=30))
def test_a_wrapper_gives_back_exactly_what_it_holds(rest):
    url = f"https://a.example.org/{rest}"
    assert unwrapped(f"https://www.google.com/url?q={quote(url, safe='')}&sa=D") == url
    assert unwrapped(url) == url


def test_a_url_inside_a_url_is_its_own_subject(shelf):
    url = f"https://proxy.example.org{NESTED}"
    weave(shelf, {"https://a.example.net/": [url.replace("&", "&amp;")]})
    assert (around(shelf, url).url, len(around(shelf, url).inbound)) == (url, 1)
    assert urls(around(shelf, "https://a.example.net/").outbound) == {url}


def test_a_redirect_joins_a_short_link_to_its_page_until_that_is_forgotten(shelf, home):
    short, source = "https://short.example.com/zq7kx", "https://a.example.net/"
    shelf.read(TARGET, article("Target", "Words."), visit(via=[short, "about:blank"]))
    assert files_holding(home.root, "zq7kx") == []
    weave(shelf, {source: [short]})
    assert urls(around(shelf, TARGET).inbound) == {source}
    assert (around(shelf, short).url, urls(around(shelf, source).outbound)) == (TARGET, {TARGET})
    shelf.forget(TARGET)
    assert (around(shelf, short).url, around(shelf, TARGET).inbound) == (short, [])


def test_forgetting_a_short_link_or_its_site_forgets_where_it_led(shelf):
    shorts = ["https://go.short.com/a", "https://tiny.example.com/b", "https://tiny.example.com/c"]
    shelf.read(TARGET, article("Target", "Words."), visit(via=shorts))
    shelf.forget(site="short.com")
    shelf.forget(shorts[1])
    assert [around(shelf, short).url for short in shorts] == [*shorts[:2], TARGET]


def test_a_passing_redirect_ends_when_the_address_shows_its_own_page(shelf):
    wall = "https://target.example.org/consent"
    shelf.read(wall, article("Consent", "Agree?"), visit("2026-01-01T10:00Z", via=[TARGET]))
    shelf.add(TARGET, "Target", "Words.", at="2026-01-01T10:01Z")
    weave(shelf, {"https://a.example.net/": [TARGET]})
    assert (around(shelf, TARGET).url, around(shelf, wall).inbound) == (TARGET, [])


def test_past_the_limit_other_sites_come_first_and_an_offset_reaches_the_rest(shelf):
    own = [f"https://target.example.org/{n}" for n in range(5)]
    weave(shelf, {url: [TARGET] for url in ["https://far.example.net/", *own]})
    parts = [around(shelf, TARGET, limit=2, offset=offset) for offset in (0, 2, 4)]
    assert "https://far.example.net/" in urls(parts[0].inbound)
    assert (
        len(urls(voice for part in parts for voice in part.inbound)) == parts[0].inbound_total == 6
    )
    assert [voice.url for part in parts for voice in part.same_site] == own[::-1]


def test_the_way_here_passes_over_a_reload(shelf):
    search = visit("2026-01-01T10:00Z", how="typed")
    first = visit("2026-01-01T10:01Z", how="link", from_visit=search.id)
    shelf.read("https://duckduckgo.com/?q=medlar+jelly", None, search)
    shelf.read("https://a.example.net/", article("Jelly", *says(TARGET)), first)
    for on in (visit("2026-01-01T10:02Z", how="link", from_visit=first.id), visit(how="reload")):
        shelf.read(TARGET, article("Target", "Words."), on)
    way = around(shelf, TARGET).way_here
    assert [(step.title, step.how) for step in way] == [
        ("", "typed"),
        ("Jelly", "link"),
        ("Target", "link"),
    ]
    assert way[1].search_words == "medlar jelly"


def test_links_in_captions_and_archived_mail_count_and_a_blogroll_does_not(shelf):
    link = f'<a href="{TARGET}">{TARGET}</a>'
    for name, markup in {
        "caption": f"<figure><figcaption>From {link}</figcaption></figure>",
        "mail": f"<pre>Have you seen\n{link} yet?</pre>",
        "blogroll": f"<aside><ul><li>{link}</li></ul></aside>",
    }.items():
        shelf.read(f"https://{name}.example/", f"<p>{'An article with no link. ' * 20}</p>{markup}")
    expected = {"https://caption.example/", "https://mail.example/"}
    assert urls(around(shelf, TARGET).inbound) == expected


def test_a_picture_that_links_counts_in_the_content_and_not_around_it(shelf):
    source, logo = "https://a.example/", '<a href="https://logo.example/"><img src="l.png"></a>'
    picture = f'<a href="{TARGET}"><img src="otter.png"></a>'
    prose = "Otters hold hands while they sleep, so that they do not drift apart. " * 4
    markup = article("Otters", prose, picture, f"{prose} They float.", around=f"<div>{logo}</div>")
    shelf.read(source, f"{markup}<div class=footer><p>Imprint<p>{logo}</div>")
    assert urls(around(shelf, source).outbound) == {TARGET}
    assert [(one.url, one.sentence) for one in around(shelf, TARGET).inbound] == [(source, "")]
