"""Apps that change their address and their text in awkward orders."""

from e2e.driver.waiting import until
from e2e.pages import article, document, prose

FOOTER = f"<footer>{'A small site about animals, kept by volunteers. ' * 3}</footer>"
SIGN_OUT = '<a id="out" href="/logout">Sign out</a>'


def route(page, path, html, *, how="pushState"):
    page.evaluate(
        """([how, path, html]) => {
          history[how](null, "", path);
          document.querySelector("main").innerHTML = html;
        }""",
        [how, path, html],
    )


def append(page, html):
    page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", html)


def wait_for_text(sour, url, words):
    return until(lambda: sour.text_of(url), lambda text: words in text)


def test_a_small_route_under_a_long_footer_is_a_page(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/l", document("List", f"<main>Cats</main>{FOOTER}")))
    route(page, "/l?page=2", "Dogs")
    wait_for_text(sour, f"{site}/l?page=2", "Dogs")
    assert "Dogs" not in sour.text_of(f"{site}/l")


def test_an_app_that_draws_before_it_moves_gives_two_pages(chromium, sour, web, site):
    page = chromium.read(first := web.serve(f"{site}/a", article("herons")))
    page.evaluate(
        """html => {
          document.body.innerHTML = html;
          setTimeout(() => history.pushState(null, "", "/b"), 400);
        }""",
        prose("egrets"),
    )
    wait_for_text(sour, f"{site}/b", "egrets")
    assert len(sour.stored(first).versions) == 1


def test_a_slow_route_never_holds_the_text_before_it(chromium, sour, web, site):
    page = chromium.read(first := web.serve(f"{site}/a", article("avocets")))
    page.evaluate("history.pushState(null, '', '/b'); document.title = 'curlews'")
    append(page, "<p>Loading the next page, please wait a moment longer.</p>")
    wait_for_text(sour, f"{site}/b", "Loading")
    page.evaluate("html => document.body.innerHTML = html", prose("curlews"))
    until(lambda: sour.found('"on curlews"'))
    assert sour.found("avocets") == [first]


def test_tidying_a_tracking_parameter_is_no_new_visit(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/p", article("terns")) + "?utm_source=x")
    page.evaluate("history.replaceState(null, '', '/p')")
    append(page, prose("skuas"))
    wait_for_text(sour, f"{site}/p", "skuas")
    assert len(sour.stored(f"{site}/p").visits) == 1


def test_a_short_page_that_is_left_before_it_settles_is_kept(chromium, sour, web, site):
    clock = "<p id=t></p><script>setInterval(() => t.textContent = Date.now(), 100)</script>"
    page = chromium.open(url := web.serve(f"{site}/", document("Brief", f"<p>Wrens.</p>{clock}")))
    page.wait_for_timeout(2500)
    page.goto(web.serve(f"{site}/next", article("robins")))
    wait_for_text(sour, url, "Wrens")


def test_a_signed_in_app_stays_private_on_all_its_routes(chromium, sour, web, site):
    page = chromium.read(one := web.serve(f"{site}/one", article("debts"), cache="no-store"))
    route(page, "/two", prose("loans"))
    wait_for_text(sour, f"{site}/two", "loans")
    append(page, SIGN_OUT)
    until(lambda: not sour.stored(one) and not sour.stored(f"{site}/two"))
    page.evaluate("out.remove()")
    route(page, "/three", prose("arrears"))
    chromium.wait_for_toolbar(page, "Not kept: it is a signed-in page")
    assert "arrears" not in chromium.registration.sent()


def test_a_frame_that_proves_private_late_is_taken_back(chromium, sour, web, site):
    frame = web.serve(f"{site}/frame", article("salaries"), cache="no-store")
    markup = f"<iframe src={frame} width=600 height=400></iframe>"
    page = chromium.read(url := web.serve(f"{site}/", article("bridges", markup)))
    wait_for_text(sour, url, "salaries")
    append(page.frames[1], SIGN_OUT)
    until(lambda: "bridges" in (text := sour.text_of(url)) and "salaries" not in text)
    assert sour.found("salaries") == []


def test_a_checkout_whose_card_field_comes_late_is_taken_back(chromium, sour, web, site):
    order = f"<main>One copper kettle, to be sent to the house by the mill.</main>{FOOTER}"
    page = chromium.read(url := web.serve(f"{site}/", document("Order", order)))
    append(page, '<input autocomplete="cc-number">')
    until(lambda: sour.stored(url) is None)


def test_a_draft_is_not_kept_through_its_preview(chromium, sour, web, site):
    editor = "<textarea oninput='preview.textContent = value'></textarea><div id=preview></div>"
    page = chromium.read(url := web.serve(f"{site}/", article("letters", editor)))
    page.fill("textarea", "My unsendable confession")
    append(page, prose("stamps"))
    wait_for_text(sour, url, "stamps")
    assert "unsendable" not in chromium.registration.sent()


def test_forgotten_text_does_not_return_under_a_new_address(chromium, sour, web, site):
    page = chromium.read(url := web.serve(f"{site}/a", article("misgivings")))
    sour.run("forget", url, "--yes")
    chromium.wait_for_toolbar(page, "Forgotten")
    page.evaluate("history.replaceState(null, '', '/a?comments=1')")
    append(page, prose("comments"))
    page.wait_for_timeout(4000)
    page.evaluate("document.title = 'hopes'")
    route(page, "/b", prose("hopes"))
    page.evaluate("html => document.body.innerHTML = html", prose("hopes"))
    wait_for_text(sour, f"{site}/b", "hopes")
    assert sour.found("misgivings") == []


def test_text_that_came_during_a_pause_is_not_kept_but_the_next_route_is(chromium, sour, web, site):
    page = chromium.read(web.serve(f"{site}/a", article("overtures")))
    sour.run("pause")
    chromium.wait_for_toolbar(page, "Paused")
    page.evaluate("html => document.querySelector('main').innerHTML += html", prose("whispers"))
    sour.run("resume")
    chromium.wait_for_toolbar(page, "Saved")
    page.wait_for_timeout(1500)
    route(page, "/b", prose("finales"))
    wait_for_text(sour, f"{site}/b", "finales")
    assert "whispers" not in chromium.registration.sent()


def test_unblocking_restores_the_checks_and_adds_no_visit(chromium, sidebar, sour, web, site):
    page = chromium.read(url := web.serve(f"{site}/", article("truces")))
    sour.run("rules", "block", site)
    sidebar.press("Unblock")
    chromium.wait_for_toolbar(page, "Saved")
    signed_in = web.serve(f"{site}/me", article("ledgers", SIGN_OUT), cache="no-store")
    chromium.read(signed_in, "Not kept: it is a signed-in page")
    assert len(sour.stored(url).visits) == 1
