"""A visit records how the person got there, and for how long they stayed."""

from e2e.driver.waiting import until
from e2e.pages import article, document, linking, prose


def arrival(sour, url):
    (visit,) = until(lambda: sour.stored(url)).visit_details
    return visit.how, visit.from_url


def test_typing_following_and_opening_a_tab_are_told_apart(chromium, sour, web, site):
    links = "<a id=same href=/same>Here</a> <a id=new href=/new target=_blank>There</a>"
    same, new = (web.serve(f"{site}/{name}", article(name)) for name in ("same", "new"))
    page = chromium.read(start := web.serve(f"{site}/", article("start", links)))
    page.click("#new")
    assert arrival(sour, new) == ("opener", start)
    page.click("#same")
    assert arrival(sour, same) == ("link", start)
    assert arrival(sour, start) == ("typed", None)


def test_a_result_of_a_web_search_remembers_the_words(chromium, sour, web, site):
    url = web.serve(f"{site}/", article("newts"))
    web.serve("http://www.baidu.com/s", document("Results", f"<a href={url}>Sponsored pond</a>"))
    page = chromium.read("http://www.baidu.com/s?wd=crested+newts", "Address only: search results")
    page.click("a")
    assert until(lambda: sour.stored(url)).visit_details[0].search_words == "crested newts"
    assert "Sponsored pond" not in chromium.registration.sent()


def test_a_link_from_a_private_page_does_not_name_it(chromium, sour, web, site):
    url = web.serve(f"{site}/", article("parcels"))
    mail = web.serve("http://webmail.uni.example/inbox", article("mail", f"<a href={url}>Go</a>"))
    chromium.read(mail, "Not kept").click("a")
    assert arrival(sour, url) == ("link", None)


def test_a_page_that_sends_the_reader_on_to_a_slow_site_is_a_redirect(chromium, sour, web, site):
    target = web.serve(f"{site}/slow", article("sloths"))
    web.pages[target].delay = 2
    short = web.serve(f"{site}/out", f'<meta http-equiv="refresh" content="0;url={target}">')
    source = web.serve(f"{site}/", document("A fan", f"<main>{prose('fans')}{linking(short)}"))
    chromium.read(source).click("a")
    until(lambda: sour.stored(target))
    inbound = until(lambda: sour.connect().conversation(target).inbound)
    assert [one.url for one in inbound] == [source]


def test_a_redirect_that_is_reported_after_its_page_still_counts(chromium):
    """No browser can be made to report it late, so the events are played to the module."""
    played = """async ([url, redirectUrl]) => {
      let redirected, committed;
      chrome.webRequest.onBeforeRedirect.addListener = (listener) => (redirected = listener);
      chrome.webNavigation.onCommitted.addListener = (listener) => (committed = listener);
      await (await import("/privacy/shipped.js")).loadShipped();
      const { redirectsTo } = await import("/background/redirects.js");
      const tabId = 0, transitionQualifiers = ["server_redirect"];
      committed({ tabId, frameId: 0, url: redirectUrl, transitionQualifiers });
      const via = redirectsTo({ tab: {}, tabId }, redirectUrl);
      redirected({ tabId, requestId: "1", method: "GET", url, redirectUrl });
      return via;
    }"""
    short, target = "http://short.example/", "http://long.example/"
    assert chromium.manager().page.evaluate(played, [short, target]) == [short]


def test_only_time_in_front_is_counted(chromium, sour, web, site):
    front, behind = (web.serve(f"{site}/{name}", article(name)) for name in ("front", "behind"))
    chromium.read(front)
    chromium.worker.evaluate("url => chrome.tabs.create({url, active: false})", behind)
    until(lambda: sour.stored(behind))
    chromium.close_tabs()
    until(lambda: sour.stored(front).visit_details[0].seconds > 0)
    assert sour.stored(behind).visit_details[0].seconds == 0
