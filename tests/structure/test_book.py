"""Finding the structure of generated books, with and without hints."""

import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sour.conceptualize.reading import Content, read_content
from sour.structure.book import Folder
from tests.structure.books import BASE, book, edges, found_in

chapters = st.integers(0, 4) | st.lists(st.integers(0, 3), min_size=1, max_size=3)
shapes = st.lists(chapters, min_size=3, max_size=6)
bars = st.sampled_from(
    [
        ("prev", "up", "next"),
        ("next", "prev", "up"),
        ("prev", "up", "home", "next"),
        ("prev", "next"),
    ]
)
styles = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 999),
        "bar": bars,
        "where": st.sampled_from(["top", "bottom", "both"]),
        "wrap": st.sampled_from(["nav", "div"]),
        "crossing": st.integers(0, 1),
    }
)
SHAPE = [3, [2, 0, 3], 4, 0, 2]


def parents(found):
    return {url: parent.url for url, parent in found.parents.items() if parent}


@settings(max_examples=60)
@given(shapes, styles, st.sampled_from(["rel", "accesskey", "words", "caption"]), st.booleans())
def test_a_book_with_hints_is_found_exactly(shape, style, hint, siblings):
    made = book(shape, hint=hint, siblings=siblings, **style)
    found = found_in(made.pages)
    assert edges(found, "next") == made.steps
    assert edges(found, "prev") == {(b, a) for a, b in made.steps}
    assert list(found.parents) == made.order
    assert parents(found) == made.parents
    assert edges(found, "chapter") == {
        (p, c) for c, p in made.parents.items() if p == made.order[0]
    }
    assert {e.evidence[0] for e in found.edges if e.type == "next"} == {
        hint.replace("caption", "words")
    }


@settings(max_examples=100)
@given(shapes, styles)
def test_a_book_without_hints_is_found_from_its_links_alone(shape, style):
    made = book(shape, **style)
    found = found_in(made.pages)
    assert edges(found, "next") == made.steps
    assert list(found.parents) == made.order


@pytest.mark.parametrize("where", ["top", "bottom", "both"])
@pytest.mark.parametrize("bar", [("next", "prev", "up"), ("prev", "up", "next")])
def test_steps_between_siblings_are_found_without_hints(where, bar):
    made = book([5, [4, 0, 3], 6, 2, 4], siblings=True, where=where, bar=bar)
    found = found_in(made.pages)
    assert edges(found, "next") == made.steps
    assert (list(found.parents), parents(found)) == (made.order, made.parents)


@settings(max_examples=60)
@given(st.lists(st.integers(2, 5), min_size=4, max_size=7), st.integers(0, 999))
def test_the_graph_alone_gives_no_wrong_step_and_says_where_it_is_ambiguous(shape, seed):
    """In a smaller book, the shuffled lists may by chance show a consistent order."""
    made = book(shape, seed=seed, shuffled=True)
    found = found_in(made.pages)
    assert parents(found) == made.parents
    assert edges(found, "next") <= made.steps
    assert edges(found, "next") == made.steps or found.ambiguous


def test_a_series_with_no_contents_and_no_hints_has_no_known_direction():
    made = book(8, bar=("prev", "next"))
    del made.pages[made.order[0]]
    found = found_in(made.pages)
    assert not edges(found, "next", "prev") and found.ambiguous


def test_a_page_that_names_two_next_pages_is_ambiguous():
    made = book(SHAPE, hint="rel")
    torn = made.order[2]
    made.pages[torn] += f'<a rel="next" href="{made.order[9]}">x</a>'
    found = found_in(made.pages)
    assert [doubt.url for doubt in found.ambiguous] == [torn]
    assert edges(found, "next") == made.steps - {(torn, made.order[3])}


@pytest.mark.parametrize("hint", ["rel", None])
def test_a_missing_page_leaves_a_gap_in_the_steps_but_not_in_the_order(hint):
    made = book([6, 6, 6], hint=hint)
    del made.pages[missing := made.order[10]]
    found = found_in(made.pages)
    assert list(found.parents) == [url for url in made.order if url != missing]
    assert edges(found, "next") == {step for step in made.steps if missing not in step}


def test_of_two_next_pages_the_one_that_the_words_agree_with_is_taken():
    made = book(SHAPE, hint="caption")
    named = "".join(f'<link rel="next" href="{made.order[n]}">' for n in (5, 2))
    made.pages[made.order[1]] = named + made.pages[made.order[1]]
    assert edges(found_in(made.pages), "next") == made.steps


def test_stubs_that_nothing_links_to_change_nothing():
    made = book([5, 6, 4], siblings=True)
    stubs = {f"{BASE}old{n}": f'<a href="{made.order[n % 9]}">Moved</a>' for n in range(200)}
    found = found_in(made.pages | stubs)
    assert (edges(found, "next"), list(found.parents)) == (made.steps, made.order)


def test_a_link_called_next_in_the_text_is_no_step():
    made = book(SHAPE)
    made.pages[made.order[3]] += f'<p>The command <a href="{made.order[9]}">next</a> steps on.'
    assert edges(found_in(made.pages), "next") == made.steps


def test_contents_alone_give_an_order_and_no_steps():
    made = book(SHAPE, bar=("up",))
    found = found_in(made.pages, made.order[5])
    assert (list(found.parents), parents(found)) == (made.order, made.parents)
    assert not edges(found, "next", "prev")


def test_a_folder_and_its_index_are_one_page():
    made = book(SHAPE, hint="rel")
    found = found_in(made.pages | {BASE: made.pages[made.order[0]]}, BASE)
    assert list(found.parents) == made.order


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(
            st.tuples(st.integers(0, 7), st.sampled_from(["", "", "next", "prev", "up"])),
            max_size=5,
        ),
        min_size=1,
        max_size=7,
    )
)
def test_any_tangle_gives_a_tree_of_real_links_that_holds_the_page(tangle):
    pages = {
        f"{BASE}{n}": "".join(f'<li><a rel="{rel}" href="{BASE}{to}">x</a>' for to, rel in links)
        for n, links in enumerate(tangle)
    }
    found = found_in(pages, f"{BASE}0")
    place = {url: at for at, url in enumerate(found.parents)}
    assert f"{BASE}0" in place
    assert all(place[parent] < place[url] for url, parent in parents(found).items())
    assert all(f'"{edge.target}"' in pages[edge.source] for edge in found.edges)


def test_the_work_grows_in_step_with_the_book():
    def calls(shape):
        pages = book(shape).pages
        read = {
            url: read_content(Content(url, re.sub("<p>.*?</p>", "", m))).references
            for url, m in pages.items()
        }
        count = [0]
        sys.setprofile(lambda *_: count.__setitem__(0, count[0] + 1))
        try:
            Folder(read, BASE).book(f"{BASE}index.html")
        finally:
            sys.setprofile(None)
        return count[0]

    assert calls([9] * 80) < 9 * calls([9] * 10)
    assert calls(800) < 9 * calls(100)
