"""Nothing private leaves the browser. `sent` is all that it wrote to the host."""

import json

import pytest
from playwright.sync_api import expect

from e2e.driver.installation import CHECKOUT
from e2e.driver.waiting import until
from e2e.pages import article, document, pdf, prose

VECTORS = json.loads((CHECKOUT / "shared_schema/privacy-vectors.json").read_bytes())
SIGN_IN = "<form><input name=user><input type=password></form>"
SIGN_OUT = "<a href=/logout>Leave</a>"


def drawn_late(html, milliseconds):
    draw = f"() => document.body.innerHTML += {json.dumps(html)}"
    return f"<script>setTimeout({draw}, {milliseconds})</script>"


@pytest.fixture
def sent(chromium, web, site):
    """Reads a harmless page first: messages keep their order, so nothing is still on its way."""

    def read_wire():
        chromium.read(url := web.serve(f"{site}/harmless", article("weather")))
        return until(chromium.registration.sent, lambda wire: url in wire)

    return read_wire


@pytest.fixture
def rules_page(chromium):
    page = chromium.manager().page
    page.evaluate("import('/privacy/shipped.js').then(module => module.loadShipped())")
    return page


def test_urls_get_the_same_verdicts_as_in_the_host(rules_page):
    verdicts = rules_page.evaluate(
        """async cases => {
          const {judgeUrl} = await import("/privacy/sites.js");
          return cases.map(known => ({...known, ...judgeUrl(known.url, known.sites)}));
        }""",
        [{"url": case["url"], "sites": case["sites"]} for case in VECTORS["urls"]],
    )
    assert verdicts == VECTORS["urls"]


def test_secrets_are_redacted_as_in_the_host(rules_page):
    redacted = rules_page.evaluate(
        "async texts => texts.map((await import('/privacy/secrets.js')).redact)",
        [case["text"] for case in VECTORS["redactions"]],
    )
    assert redacted == [case["redacted"] for case in VECTORS["redactions"]]


def test_pages_are_judged_as_in_the_host(rules_page):
    rules_page.add_script_tag(url="/content/signs.js")
    reasons = rules_page.evaluate(
        """async cases => {
          const {shipped} = await import("/privacy/shipped.js");
          const {SIGN_REASONS} = await import("/privacy/reasons.js");
          return Promise.all(cases.map(async ({name, html, no_store}) => {
            const {body} = new DOMParser().parseFromString(html, "text/html");
            const sign = await privateSign(body, shipped().page, async () => no_store);
            return [name, SIGN_REASONS[sign] ?? null];
          }));
        }""",
        VECTORS["pages"],
    )
    assert dict(reasons) == {case["name"]: case["reason"] for case in VECTORS["pages"]}


def test_no_value_draft_or_token_is_sent(chromium, sour, web, site, sent):
    head = "<meta name=csrf-token content=HUSH><script>const key = 'HUSH'</script>"
    fields = """
      <aside data-user=HUSH onclick="'HUSH'"><!-- HUSH -->
      <input type=hidden name=HUSH value=HUSH><input value=HUSH><textarea>HUSH</textarea>
      <input type=password id=mirror oninput="this.setAttribute('value', this.value)">
      <select><option>HUSH</select><div contenteditable>HUSH</div><div role=textbox>HUSH</div>
      <div class=cm-editor>HUSH</div><img src="data:,HUSH"><template>HUSH</template>
      <x-y><template shadowrootmode=open><textarea>HUSH</textarea></template></x-y></aside>"""
    page = chromium.read(url := web.serve(f"{site}/", article("forms", fields, head)))
    page.fill("#mirror", "HUSH")
    page.evaluate("html => document.querySelector('main').innerHTML += html", prose("later"))
    until(lambda: "later" in sour.text_of(url))
    assert "HUSH" not in sent()


def test_keys_and_tokens_go_and_the_page_stays(chromium, sour, web, site, sent):
    key = "AKIA" + "QUIETLY123456789"
    extra = f"<p>Use {key} here.</p><a href='/next?page=2&access_token=QUIETLY'>Next</a>"
    url = web.serve(f"{site}/keys", article("clouds", extra))
    chromium.read(f"{url}?token=QUIETLY")
    assert "Use [redacted] here." in sour.text_of(url)
    assert [member.url for member in sour.stored(url).members] == [f"{site}/next?page=2"]
    assert "QUIETLY" not in sent()


def test_webmail_at_a_deep_path_is_not_even_named(chromium, sidebar, web, sent):
    url = web.serve("http://webmail.uni.example/u/0/inbox/42", article("rumours"))
    chromium.read(url, "Not kept: webmail sites are private")
    expect(sidebar.state).to_have_text("Not kept: webmail sites are private")
    wire = sent()
    assert "rumours" not in wire
    assert "webmail.uni" not in wire


def test_private_text_does_not_follow_an_app_to_a_public_route(chromium, sour, web, site, sent):
    page = chromium.read(web.serve(f"{site}/owa/inbox", article("confidences")), "Not kept")
    page.evaluate("history.pushState(null, '', '/news')")
    chromium.wait_for_toolbar(page, "Not kept yet")
    page.evaluate("html => setTimeout(() => document.body.innerHTML = html, 1500)", prose("fairs"))
    until(lambda: "fairs" in sour.text_of(f"{site}/news"))
    assert "confidences" not in sent()


def test_a_sign_in_page_is_skipped_but_not_an_article_beside_one(chromium, web, site, sent):
    url = web.serve(f"{site}/login", document("Doorway", SIGN_IN))
    chromium.read(url, "Not kept: it is a sign-in or payment form")
    chromium.read(web.serve(f"{site}/story", article("stories", f"<aside>{SIGN_IN}</aside>")))
    assert url not in sent()


def test_no_store_counts_only_when_signed_in(chromium, web, site, sent):
    url = web.serve(f"{site}/account", article("balances", SIGN_OUT), cache="private, no-store")
    chromium.read(url, "Not kept: it is a signed-in page that asks not to be stored")
    chromium.read(web.serve(f"{site}/news", article("headlines"), cache="no-store"))
    chromium.read(web.serve(f"{site}/forum", article("threads", SIGN_OUT)))
    assert "balances" not in sent()


def test_a_page_that_proves_private_late_is_taken_back(chromium, sour, web, site):
    page = chromium.read(url := web.serve(f"{site}/", article("orders"), cache="no-store"))
    page.evaluate("html => document.body.innerHTML += html", SIGN_OUT)
    chromium.wait_for_toolbar(page, "Not kept: it is a signed-in page")
    until(lambda: sour.stored(url) is None)
    again = article("refunds", drawn_late(SIGN_OUT, 2500))
    chromium.read(web.serve(f"{site}/again", again, cache="no-store"), "Not kept: it is")
    assert "refunds" not in chromium.registration.sent()


@pytest.mark.parametrize(
    ("shell", "late", "cache"),
    [(prose("invoices"), SIGN_OUT, "no-store"), ("Loading", SIGN_IN, "no-cache")],
    ids=["sign-out control", "sign-in form"],
)
def test_an_app_gets_time_to_show_that_it_is_private(chromium, web, site, sent, shell, late, cache):
    url = web.serve(f"{site}/app", document("App", shell + drawn_late(late, 600)), cache=cache)
    chromium.read(url, "Not kept: it is")
    assert url not in sent()


def test_a_slow_server_takes_none_of_that_time(chromium, web, site, sent):
    url = web.serve(f"{site}/app", document("App", "Loading" + drawn_late(SIGN_IN, 1000)))
    web.pages[url].delay = 6
    chromium.read(url, "Not kept: it is")
    assert url not in sent()


def test_a_no_store_pdf_is_skipped(chromium, web, site, sent):
    file = pdf("Statement", "You owe a great deal.")
    url = web.serve(f"{site}/bill.pdf", file, media_type="application/pdf", cache="no-store")
    chromium.read(url, "Not kept: it is a file that asks not to be stored")
    assert url not in sent()
    assert web.requests.count(url) == 1


def test_a_private_window_leaves_no_trace(chromium, sour, web, sent):
    private = chromium.context.browser.new_context()
    private.new_page().goto(web.serve("http://surprise.example/", article("presents")))
    wire = sent()
    private.close()
    assert "surprise.example" not in wire
    files = [*sour.home.root.rglob("*"), *chromium.profile.glob("*/IndexedDB/**/*")]
    assert not [f for f in files if f.is_file() and b"surprise.example" in f.read_bytes()]


def test_a_web_page_can_neither_reach_nor_detect_the_extension(chromium, web, site):
    page = chromium.read(web.serve(f"{site}/", article("curiosity")))
    assert page.evaluate("globalThis.chrome?.runtime") is None
    fetched = "url => fetch(url).then(() => 'found', () => 'refused')"
    assert page.evaluate(fetched, f"{chromium.origin}/content/main.js") == "refused"


def test_a_content_script_cannot_read_the_library_or_speak_for_another_site(chromium, web, site):
    chromium.read(web.serve(f"{site}/", article("limits")))
    answers = chromium.worker.evaluate(
        """async ([tabId, messages]) => (await chrome.scripting.executeScript({
          target: {tabId}, args: [messages],
          func: messages => Promise.all(messages.map(m => chrome.runtime.sendMessage(m))),
        }))[0].result""",
        [
            chromium.tabs(active=True)[0]["id"],
            [
                {"call": "ask", "argument": {"type": "search", "query": "limits"}},
                {"call": "beginVisit", "argument": {"url": "http://other.example/", "at": 0}},
            ],
        ],
    )
    assert [answer["error"]["code"] for answer in answers] == ["unknown_type", "bad_input"]


def test_linked_data_is_sent_without_its_secrets_and_never_for_its_own_sake(
    chromium, web, site, sent
):
    def script(text):
        return f'<script type="application/ld+json">{text}</script>'

    recipe = r'{"@type": "Recipe", "url": "http:\/\/a.example\/?a=1\u0026token=HUSH1234567890"}'
    scripts = script(recipe) + script("HUSH, not JSON") + script(json.dumps("HUSH" * 20_000))
    page = chromium.read(url := web.serve(f"{site}/", article("scones", scripts)))
    page.evaluate("document.scripts[0].textContent = '{}'")
    page.wait_for_timeout(600)
    wire = sent()
    assert r"{\"@type\":\"Recipe\",\"url\":\"http://a.example/?a=1" in wire
    assert "HUSH" not in wire
    assert wire.count(f'"type":"capture","url":"{url}"') == 1
