"""Capture misses nothing."""

import json
import random

import pytest

from e2e.driver.waiting import until
from e2e.pages import article, document, pdf, prose


def wait_for_text(sour, url, words):
    return until(lambda: sour.text_of(url), lambda text: words in text)


def test_a_page_becomes_an_object_with_its_links_and_members(chromium, sour, web, site):
    extra = '<a href="/next">Next</a><a href="http://other.example/">Other</a><img src="/a.gif">'
    chromium.read(url := web.serve(f"{site}/a.html", article("lichens", extra)))
    page = sour.report("show", url)
    assert (page["title"], page["class"]) == ("lichens", "HTTPHTML")
    assert "Note 9 on lichens" in page["text"]
    assert {member["url"] for member in page["members"]} == {f"{site}/next", f"{site}/a.gif"}
    assert page["links"] == [{"label": "Part Of", "url": "http://other.example/"}]


def test_tracking_parameters_and_anchors_make_no_new_page(chromium, sour, web, site):
    url = web.serve(f"{site}/p", article("mosses"))
    chromium.read(f"{url}?utm_source=x#top")
    chromium.read(url)
    assert len(sour.stored(url).visits) == 2


@pytest.mark.parametrize("route", ["/b", "/a#/b"])
def test_each_route_of_an_app_keeps_its_own_text(chromium, sour, web, site, route):
    page = chromium.read(first := web.serve(f"{site}/a", article("herons")))
    page.evaluate(
        """([route, html]) => {
          history.pushState(null, "", route);
          document.title = "egrets";
          document.body.append("Loading");
          setTimeout(() => document.body.innerHTML = html, 500);
        }""",
        [route, prose("egrets")],
    )
    assert "herons" not in wait_for_text(sour, site + route, "egrets")
    assert "egrets" not in sour.text_of(first)
    second = sour.stored(site + route)
    assert len(second.versions) == 1
    assert (second.visit_details[0].how, second.visit_details[0].from_url) == ("link", first)


def test_an_item_opened_over_a_list_is_a_page(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/list", article("ferns")))
    page.evaluate(
        """html => {
          history.pushState(null, "", "/item");
          document.body.insertAdjacentHTML("beforeend", html);
        }""",
        prose("bracken"),
    )
    wait_for_text(sour, f"{site}/item", "bracken")
    assert "bracken" not in sour.text_of(f"{site}/list")


def test_an_address_that_changes_alone_makes_no_new_page(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/map", article("contours")))
    page.evaluate("history.replaceState(null, '', '/map?zoom=3')")
    chromium.wait_for_toolbar(page, "Not kept yet")
    chromium.wait_for_toolbar(page, "Saved")
    assert sour.stored(f"{site}/map?zoom=3") is None


def test_late_and_growing_content_is_kept_in_one_visit(chromium, sour, web, site):
    page = chromium.open(url := web.serve(f"{site}/", document("Feed", "")))
    for subject in ("tides", "currents"):
        page.evaluate("html => document.body.innerHTML += html", prose(subject))
        wait_for_text(sour, url, subject)
    assert len(sour.stored(url).visits) == 1


def test_text_that_a_click_reveals_is_kept(chromium, sour, web, site):
    fold = (
        f"<button onclick='more.hidden = false'>More</button><div id=more hidden>{prose('voles')}"
    )
    page = chromium.read(url := web.serve(f"{site}/", article("shrews", fold)))
    assert "voles" not in sour.text_of(url)
    page.click("button")
    wait_for_text(sour, url, "voles")


def test_changed_text_adds_a_version_and_the_old_stays_findable(chromium, sour, web, site):
    for subject in ("quartz", "feldspar"):
        chromium.read(url := web.serve(f"{site}/", article(subject)))
    page = sour.stored(url)
    assert (len(page.visits), len(page.versions)) == (2, 2)
    until(lambda: url in sour.found("quartz"))


def test_a_later_error_does_not_replace_the_good_text(chromium, sour, web, site):
    chromium.read(url := web.serve(f"{site}/", article("basalt")))
    web.serve(url, document("Just a moment", "<p>Checking your browser.</p>"), status=503)
    page = chromium.open(url)
    until(lambda: chromium.toolbar(page)["title"], lambda t: "Saved" in t or t.count(":") > 1)
    assert "Note 3 on basalt" in sour.text_of(url)


def test_a_page_restored_by_back_gains_a_visit(chromium, sour, web, site):
    mark = "<script>onpageshow = event => window.restored = event.persisted</script>"
    page = chromium.read(
        url := web.serve(f"{site}/a", article("gannets", mark), cache="max-age=60")
    )
    page.goto(web.serve(f"{site}/b", article("puffins")))
    chromium.wait_for_toolbar(page, "Saved")
    page.evaluate("history.back()")
    until(lambda: len(sour.stored(url).visits) == 2)
    assert "history" in [visit.how for visit in sour.stored(url).visit_details]
    state = chromium.context.new_cdp_session(page).send(
        "Runtime.evaluate", {"expression": "restored"}
    )
    assert state["result"]["value"] is True


def test_shadow_roots_are_read_with_their_slots_in_place(chromium, sour, web, site):
    card = """<x-card><template shadowrootmode=open><p>Before <slot></slot> after.</p></template>
              <b>slotted</b></x-card>"""
    page = chromium.read(url := web.serve(f"{site}/", article("cards", card)))
    assert "Before slotted after." in " ".join(sour.text_of(url).split())
    page.evaluate("document.querySelector('x-card').shadowRoot.append('Added in the shadow.')")
    wait_for_text(sour, url, "Added in the shadow.")


def test_content_frames_are_kept_but_not_adverts_or_private_frames(chromium, sour, web, site):
    frames = [
        (web.serve("http://adverts.example/", article("mattresses")), 300, 250),
        (web.serve("http://webmail.uni.example/frame", article("gossip")), 600, 400),
        (web.serve("http://embeds.example/", article("glaciers")), 600, 400),
    ]
    markup = "".join(f"<iframe src={u} width={w} height={h}></iframe>" for u, w, h in frames)
    chromium.read(url := web.serve(f"{site}/", article("ice", markup)))
    wait_for_text(sour, url, "glaciers")
    assert "mattresses" not in chromium.registration.sent()
    assert "gossip" not in chromium.registration.sent()


def test_a_frame_of_the_default_size_and_an_inline_one_are_kept(chromium, sour, web, site):
    inner = web.serve(f"{site}/inner", "<p>Moraines are heaps of rubble.</p>")
    inline = "<p>Crevasses run deep.</p><textarea>unsent</textarea>"
    markup = f'<iframe src="{inner}"></iframe><iframe srcdoc="{inline}"></iframe>'
    chromium.read(url := web.serve(f"{site}/", article("ice", markup)))
    wait_for_text(sour, url, "Moraines")
    wait_for_text(sour, url, "Crevasses")
    assert "unsent" not in chromium.registration.sent()


def test_plain_text_is_kept(chromium, sour, web, site):
    text = "Request for comments\n\nA <b>packet</b> may be lost."
    chromium.read(url := web.serve(f"{site}/rfc.txt", text, media_type="text/plain"))
    assert "A <b>packet</b> may be lost." in sour.text_of(url)


def test_a_pdf_is_kept_with_its_title_and_not_downloaded_twice(chromium, sour, web, site):
    file = pdf("On Barnacles", "Barnacles glue their heads to rocks.")
    url = web.serve(f"{site}/paper", file, media_type="application/pdf", cache="max-age=60")
    chromium.read(url)
    assert sour.stored(url).title == "On Barnacles"
    assert "glue their heads" in sour.text_of(url)
    assert web.requests.count(url) == 1


def test_of_data_only_the_address_is_kept(chromium, sour, web, site):
    url = web.serve(f"{site}/me", json.dumps({"salary": "plenty"}), media_type="application/json")
    chromium.read(url, "Address only")
    assert sour.stored(url).text == ""
    assert "plenty" not in chromium.registration.sent()


def test_odd_unicode_and_broken_markup_are_kept(chromium, sour, web, site):
    odd = r"""<p><b><i>Łódź 搜索</b></p><o:p>office</o:p><xmp><u>raw</u></xmp>
              <script>document.body.append("half \ud83d nul \0 end")</script>"""
    chromium.read(url := web.serve(f"{site}/", article("oddities", odd)))
    for words in ("Łódź 搜索", "office", "<u>raw</u>", "half", "end"):
        assert words in sour.text_of(url)


def test_a_page_longer_than_one_native_message_goes_both_ways(chromium, sour, web, site):
    body = "".join(f"<p>Line {n}: {'🦦' * 40} “ottery”.</p>" for n in range(7000))
    chromium.read(url := web.serve(f"{site}/", document("Long", body)))
    assert sour.text_of(url).count("🦦") == 40 * 7000
    assert chromium.manager(page=url).main.text_content().count("🦦") == 40 * 7000


def test_thirty_tabs_opened_at_once_are_thirty_pages(chromium, sour, web, site):
    urls = [web.serve(f"{site}/{n}", article(f"tab{n}")) for n in range(30)]
    chromium.worker.evaluate(
        "urls => Promise.all(urls.map(url => chrome.tabs.create({url, active: false})))", urls
    )
    for number, url in enumerate(urls):
        wait_for_text(sour, url, f"on tab{number} ")
        assert len(sour.stored(url).visits) == 1


@pytest.mark.parametrize("shape", ["long", "deep"])
def test_a_huge_page_is_cut_short_and_the_rest_goes_on(chromium, sour, web, site, shape):
    noise = random.Random(0).randbytes(6_000_000).hex("\n", 500)
    body = f"<pre>{noise}</pre>" if shape == "long" else "<div>" * 100_000 + "The bottom."
    # Without this, most of the test's time is the browser's own layout.
    style = "<style>pre, body > div { content-visibility: hidden }</style>"
    url = web.serve(f"{site}/huge", article("vastness", body, style))
    chromium.read(url, "Saved, but cut short")
    assert sour.stored(url).cut_short
    assert "Note 1 on vastness" in sour.text_of(url)
    chromium.read(web.serve(f"{site}/small", article("smallness")))


def test_tabs_open_at_install_are_kept_unless_private(own_chromium, web, site):
    browser = own_chromium.start(with_extension=False)
    signed_in = "<a href=/logout>Leave</a>"
    public = browser.open(web.serve(f"{site}/a", article("news", signed_in), cache="max-age=60"))
    private = browser.open(web.serve(f"{site}/b", article("pay", signed_in), cache="no-store"))
    browser.install_extension()
    browser.wait_for_toolbar(public, "Saved")
    browser.wait_for_toolbar(private, "Not kept: it is a signed-in page")
    assert "Note 1 on news" in browser.sour.text_of(public.url)
    assert web.requests.count(public.url) == web.requests.count(private.url) == 1
