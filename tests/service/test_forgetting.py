"""What is forgotten leaves every result at once, and every file."""

from datetime import UTC, datetime, timedelta

import pytest
import tantivy

from sour import SourError
from sour.index import compaction
from sour_schema import requests
from tests.support import article, files_holding, until, visit

SECRET_URL, KEPT = "https://secret.example/?q=qzjxkvwaddress", "https://kept.example/"
MARKS = (
    "qzjxkvwaddress",
    "wvkxjzqtitle",
    "jjqzxearlier",
    "xxzqjcurrent",
    "zzvqkanchor",
    "secret.example",
)


def fill(shelf):
    first, link = visit(), f'<a href="{KEPT}">zzvqkanchor</a>'
    shelf.read(SECRET_URL, article("wvkxjzqtitle", "About otters, jjqzxearlier."), first)
    shelf.add(SECRET_URL, "wvkxjzqtitle", f"About otters, xxzqjcurrent, {link}.")
    for number in range(150):  # Enough rows to split the database's pages.
        shelf.add(f"https://other.example/{number}", f"Page {number}", "About walruses.")
    shelf.read(KEPT, article("Kept", "About otters."), visit(how="link", from_visit=first.id))
    shelf.settle()


def in_text_index(shelf, mark):
    """Its dictionary is compressed, so it is asked; it lists a deleted page's words too."""
    indexes = (tantivy.Index.open(str(folder)) for folder in shelf.home.index.glob("text-*"))
    return ["index" for index in indexes if index.searcher().doc_freq("words", mark)]


def traces(shelf):
    places = {m: files_holding(shelf.home.root, m) + in_text_index(shelf, m) for m in MARKS}
    return {mark: found for mark, found in places.items() if found}


@pytest.mark.parametrize("least_compacted", [0, 1000])
def test_a_forgotten_page_leaves_every_file(with_model, shelf, monkeypatch, least_compacted):
    monkeypatch.setattr(compaction, "LEAST_PAGES", least_compacted)
    fill(shelf)
    shelf.home.backups.mkdir()
    shelf.library.db.writer.execute("vacuum into ?", [str(shelf.home.backups / "before-a-step.db")])
    assert set(traces(shelf)) == set(MARKS)
    assert {"index", "before-a-step.db"} <= set(traces(shelf)["xxzqjcurrent"])
    vector = (shelf.home.index / "meanings.rows").read_bytes()[400:784]  # Of the first page.
    assert len(set(vector)) > 50

    forgotten = shelf.forget(SECRET_URL)
    assert (forgotten.pages, forgotten.visits) == (1, 2)
    assert traces(shelf) == {}
    assert not any(vector in path.read_bytes() for path in shelf.home.index.glob("meanings*"))
    shelf.reopen()
    assert shelf.find("otters")[0] == KEPT
    assert shelf.show(KEPT).visit_details[0].from_url is None
    assert (shelf.library.status().pages, traces(shelf)) == (151, {})


def test_it_leaves_results_at_once_and_an_interrupted_erasure_is_finished(shelf):
    fill(shelf)
    shelf.library.stop_working()
    shelf.library.answer(requests.Forget([SECRET_URL]))
    assert shelf.library.answer(requests.Search("xxzqjcurrent")).hits == []
    assert shelf.library.answer(requests.Search("xxzqjcurrnet")).correction is None
    assert SECRET_URL not in [p.url for p in shelf.library.answer(requests.Related(KEPT))]
    assert traces(shelf)
    shelf.reopen()
    until(lambda: not shelf.library.busy)
    assert traces(shelf) == {}


def test_a_site_goes_with_its_subdomains_and_can_be_counted_first(shelf):
    for host in ("a.example", "www.a.example", "nota.example"):
        shelf.add(f"https://{host}/", "Otters", "They float.")
    assert shelf.forget(site="a.example", count_only=True).pages == 2
    assert shelf.library.status().pages == 3
    shelf.forget(site="a.example")
    assert shelf.find("otters") == ["https://nota.example/"]


def test_a_query_forgets_only_pages_with_all_its_words(shelf):
    for name, text in {
        "both": "copper kettle",
        "one": "copper wire",
        "typo": "coper kettle",
    }.items():
        shelf.add(f"https://{name}.example/", "Notes", text)
    assert shelf.forget(query="copper kettle").pages == 1
    assert shelf.forget(query="").pages == shelf.forget(query="kettel").pages == 0
    assert shelf.library.status().pages == 2


def test_forgetting_since_a_time_leaves_the_good_text_read_before_it(shelf):
    story = ["Otters hold hands while they sleep, so that they do not drift apart."] * 30
    for month, text in {
        6: story,
        1: story,
        2: ["Subscribe to continue."],
        7: [*story, "More."],
    }.items():
        shelf.add(KEPT, "Otters", *text, at=f"2026-0{month}-01T00:00:00Z")
    shelf.forget(since="2026-05-01")
    assert shelf.show(KEPT).text == "\n".join(["Otters", *story])


def test_forgetting_the_last_hour_keeps_what_was_read_before(shelf):
    yesterday = datetime.now(UTC) - timedelta(days=1)
    shelf.add(KEPT, "Then", "A walrus.", at=yesterday)
    shelf.add(KEPT, "Now", "A xxzqjcurrent.")
    shelf.add("https://new.example/", "New", "A xxzqjcurrent.")
    forgotten = shelf.forget(since="1 hour ago")
    assert (forgotten.pages, forgotten.visits) == (1, 2)
    page = shelf.show(KEPT)
    assert (page.title, len(page.visits), len(page.versions)) == ("Then", 1, 1)
    assert traces(shelf) == {}


@pytest.mark.parametrize(
    "what", [{"urls": [KEPT]}, {"site": "example"}, {"since": "1h"}, {"query": "otters"}]
)
def test_a_tab_left_open_does_not_bring_it_back_but_a_new_visit_does(shelf, what):
    seen = visit()
    shelf.read(KEPT, article("Otters", "One."), seen)
    shelf.library.answer(requests.Forget(**what))
    assert shelf.read(KEPT, article("Otters", "Two."), seen, sequence=1).outcome == "skipped"
    later = datetime.now(UTC) + timedelta(seconds=1)
    assert shelf.add(KEPT, "Otters", "Three.", at=later).outcome == "saved"


@pytest.mark.parametrize("what", [{}, {"site": ""}, {"since": ""}])
def test_an_empty_request_forgets_nothing(shelf, what):
    shelf.add(KEPT, "Otters", "They float.")
    with pytest.raises(SourError):
        shelf.forget(**what)
    assert shelf.library.status().pages == 1
