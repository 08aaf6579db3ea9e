"""What a debugger on every tab would spoil."""

import json
from urllib.parse import parse_qs, urlsplit

from e2e.driver.unobserved import unobserved
from e2e.driver.waiting import until
from e2e.pages import article


def test_a_prerendered_page_is_kept_only_once_it_is_shown(own_chromium, web):
    sour, site = own_chromium.sour, "http://prerender.localhost"
    beacon = "<script>onload = () => fetch(`${location}-${document.prerendering}`)</script>"
    shown, unseen = (web.serve(f"{site}/{name}", article(name, beacon)) for name in ("a", "b"))
    rules = json.dumps({"prerender": [{"urls": [shown, unseen]}]})
    extra = f"<a href={shown}>On</a><script type=speculationrules>{rules}</script>"
    start = web.serve(f"{site}/", article("foresight", extra))
    with unobserved(own_chromium) as evaluate:
        tab = evaluate(f"chrome.tabs.create({{url: '{start}'}})")["id"]
        until(lambda: {f"{shown}-true", f"{unseen}-true"} <= set(web.requests))
        until(lambda: sour.stored(start))
        assert sour.stored(shown) is None
        click = "() => document.querySelector('a').click()"
        evaluate(f"chrome.scripting.executeScript({{target: {{tabId: {tab}}}, func: {click}}})")
        (visit,) = until(lambda: sour.stored(shown)).visit_details
    assert (visit.how, visit.from_url) == ("link", start)
    assert web.requests.count(shown) == 1
    assert sour.stored(unseen) is None


def test_three_hundred_tabs_replay_in_order_and_one_loads(own_chromium, web, site):
    urls = [web.serve(f"{site}/{n}?next=%252F&a=b", article(f"stop{n}")) for n in range(300)]
    with unobserved(own_chromium) as evaluate:
        own_chromium.sour.run("replay", *urls)
        until(lambda: own_chromium.sour.stored(urls[0]))
        (group,) = evaluate("chrome.tabGroups.query({})")
        first, *rest = evaluate(f"chrome.tabs.query({{groupId: {group['id']}}})")
        waiting = [urlsplit(tab["url"] or tab["pendingUrl"]).query for tab in rest]
        assert [first["url"], *(parse_qs(query)["url"][0] for query in waiting)] == urls
        assert [url for url in web.requests if url in urls] == urls[:1]
        evaluate(f"chrome.tabs.update({rest[-1]['id']}, {{active: true}})")
        until(lambda: own_chromium.sour.stored(urls[-1]))
