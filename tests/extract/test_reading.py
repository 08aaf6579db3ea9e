"""What is taken from HTML, PDF and plain text, and what is left."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sour.conceptualize.reading import Content, read_content
from sour.model.text import Block, joined
from sour_schema.limits import MAX_TEXT_CHARS
from tests.support import article

URL = "https://a.example/page"
PROSE = "Otters hold hands while they sleep so that they do not drift apart on the water. " * 3


def read(html, **details):
    return read_content(Content(URL, html, **details))


def everything(reading):
    return joined(reading.text.main + reading.text.other)


def pdf(title, line):
    stream = f"BT /F1 12 Tf 20 100 Td ({line}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R
/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(stream)}>> stream
{stream}
endstream endobj
5 0 obj <</Title({title})>> endobj
trailer <</Root 1 0 R/Info 5 0 R>>""".encode()


def test_text_keeps_its_structure():
    html = (
        f"<main><h2>Care &amp; <b>feed</b>ing</h2><p>{PROSE}</p><ul><li>fish<li>clams</ul>"
        '<pre>if a &lt; b:\n    <a href="/x" title="a>b">eat</a>()</pre>'
        "<table><tr><td>sea</td><td>river</td></tr></table></main>"
    )
    assert read(html).text.main == [
        Block("heading", "Care & feeding", 2),
        Block("paragraph", PROSE.strip()),
        Block("item", "fish"),
        Block("item", "clams"),
        Block("code", "if a < b:\n    eat()"),
        Block("paragraph", "sea river"),
    ]


def test_side_notes_are_kept_apart_and_navigation_not_at_all():
    around = (
        '<a href="#main" class="skip-link">Leap</a><nav><a href="/">Portal</a></nav>'
        '<ul class="topMenu"><li><a href="/shop">Emporium</a></ul>'
        '<aside class="sidebar"><p>A marginal remark.</p></aside>'
    )
    reading = read(article("Otters", PROSE, around=around))
    assert joined(reading.text.other) == "A marginal remark."
    assert not {"Leap", "Portal", "Emporium"} & set(everything(reading).split())
    assert {(r.url, r.anchor) for r in reading.references} == {
        ("https://a.example/", None),
        ("https://a.example/shop", None),
    }


@pytest.mark.parametrize("opening", ["<nav>", '<div class="has-menu"><a href="/">Home</a>'])
def test_a_menu_left_open_does_not_swallow_the_page(opening):
    assert "drift apart" in everything(read(opening + f"<p>{PROSE}</p>" * 4))


def test_form_values_drafts_scripts_and_hidden_text_are_left_out():
    private = (
        '<input value="SECRET"><input type="hidden" value="SECRET"><textarea>SECRET</textarea>'
        "<select><option>SECRET</select><div contenteditable><a href=/SECRET>SECRET</a></div><script>SECRET</script>"
        '<!-- SECRET --><p hidden>SECRET</p><p style="display: none">SECRET</p>'
    )
    assert "SECRET" not in repr(read(article("Otters", PROSE) + private))


def test_keys_go_from_title_text_and_links_and_the_rest_stays():
    key = "ghp_" + "a1" * 18
    pem = ["-----BEGIN " + "PRIVATE KEY-----", "QUJD" * 16, "-----END PRIVATE KEY-----"]
    link = f'<a href="https://u:hunter2@b.example/?token=hunter2&x=1">{key}</a>'
    reading = read(article(key, f"Before {key} after.", *pem, link, "The end."))
    assert not [secret for secret in (key, "QUJD", "hunter2") if secret in repr(reading)]
    assert "Before [redacted] after." in everything(reading)
    assert everything(reading).endswith("The end.")
    assert reading.references[0].url == "https://b.example/?x=1"


def test_a_secret_ends_with_its_block():
    html = "<p>Get https://a.example/?token=abc</p><h2>Help</h2><p>https://b.example</p><p>me@b.example"
    assert (
        everything(read(html)) == "Get https://a.example/?\nHelp\nhttps://b.example\nme@b.example"
    )
    assert "QUJD" not in everything(
        read("-----BEGIN " + "PRIVATE KEY-----" + f"<br>{'QUJD' * 16}" * 3)
    )


@pytest.mark.parametrize(
    "html",
    [
        '<section id="menu-bar"><h2>Bar<a href="#menu-bar">¶</a></h2><p>Choose walrus.</p></section>',
        '<div class="menu-item"><b>Walrus</b> with basil, walrus style <a href="/order">Order</a></div>',
        '<div><header><h2><a href="/post">A walrus</a></h2></header></div>',
        '<p>We use a <a href="#list">skip list walrus</a>.</p>',
        '<p style="display:none; display:block">A walrus.</p>',
    ],
)
def test_content_that_only_resembles_navigation_is_kept(html):
    assert "walrus" in everything(read(article("Otters", PROSE) + html))


def test_a_login_dialog_that_a_style_hides_does_not_make_a_page_private():
    assert not read('<p>Hi.</p><div style="display:  none"><input type="password"></div>').private


def test_deep_nesting_is_flattened_and_marked():
    reading = read("<p>shallow</p>" + "<div>" * 3000 + "deep<script>SECRET</script>")
    assert (everything(reading).split(), reading.cut_short) == (["shallow", "deep"], True)


def test_text_past_the_limit_is_cut_and_marked():
    reading = read(f"<pre>{'word ' * MAX_TEXT_CHARS}</pre>"[: 2 * MAX_TEXT_CHARS])
    assert (len(everything(reading)), reading.cut_short) == (MAX_TEXT_CHARS, True)
    assert not read(article("Otters", PROSE)).cut_short


def test_a_frame_that_holds_the_content_is_main_text():
    frames = [Content("https://b.example/", article("Inside", PROSE))]
    assert "drift apart" in joined(read("<p>Wrapper</p>", frames=frames).text.main)
    assert "Inside" in joined(read(article("Long", PROSE * 2), frames=frames).text.other)


def test_a_pdf_gives_its_title_and_text():
    reading = read_content(Content(URL, pdf=pdf("Tide tables", "High water at noon")))
    assert (reading.title, everything(reading)) == ("Tide tables", "High water at noon")
    assert read_content(Content(URL, pdf=b"%PDF-1.4 broken")).cut_short


def test_a_title_cannot_be_made_to_read_backwards():
    assert read("<title>\u202eevil txt.exe</title>").title == "evil txt.exe"


def test_plain_text_stays_text():
    reading = read_content(Content(URL, text="Notes\n\n<b>not</b>\r\nmarkup"))
    assert (reading.title, everything(reading)) == ("Notes", "Notes\n<b>not</b> markup")


def test_language_is_declared_or_detected():
    german = "Die Otter halten sich im Schlaf an den Händen, damit sie nicht auseinander treiben."
    assert read(article("x", PROSE, lang="pt-BR")).language == "pt"
    assert read(f"<p>{german}</p>").language == "de"


PIECES = ["<p>", "</p>", "<pre>", "</pre>", "<li>", "<h1>", "<table>", "<td>", "<a href=", '"', "<", ">", "&", "\0", "é", "<b", " ", "<!--", "-->", "<svg>", "<frameset>"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_broken_markup_never_loses_the_text_before_it(pieces):
    assert "walrus" in everything(read("<p>walrus</p>" + "".join(pieces)))
