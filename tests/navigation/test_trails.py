"""Visits become the trees that they were."""

from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from sour.conceptualize.trails import Stop, trees_of
from sour.service.replaying import order_for
from sour.store.packing import stamp
from sour_schema.concepts import Classify
from sour_schema.replay import Replay
from sour_schema.trails import GetTrail, ListTrails
from tests.support import article, until, visit

NOON = datetime(2026, 5, 3, 12).astimezone()


def go(shelf, name, minutes, origin=None, how=None):
    at = NOON + timedelta(minutes=minutes)
    on = visit(at, how=how or ("link" if origin else "typed"), from_visit=origin and origin.id)
    url = name if "://" in name else f"https://a.example/{name}"
    shelf.read(url, article(name, f"All about {name}."), on)
    return on


def outlines(shelf, **options):
    trails = shelf.library.answer(ListTrails(**options))
    return [["-" * step.depth + step.title for step in trail.steps] for trail in trails]


def test_going_back_branches_the_tree_and_resuming_returns_to_the_last_page(shelf):
    otters = go(shelf, "otters", 0)
    kelp = go(shelf, "kelp", 1, otters)
    back = go(shelf, "otters", 2, how="history")
    go(shelf, "fur", 3, back)
    go(shelf, "urchins", 4, kelp, "opener")
    assert outlines(shelf) == [["otters", "-kelp", "--urchins", "-fur"]]
    (trail,) = shelf.library.answer(ListTrails())
    assert shelf.library.answer(GetTrail(trail.id)) == trail
    order = order_for(shelf.library, Replay(trail=trail.id))
    assert (len(order.tabs), order.tabs[order.front].title) == (4, "urchins")


def test_a_trail_is_named_for_its_search_until_that_is_forgotten(shelf):
    url = "https://duckduckgo.com/?q=surprise+party"
    go(shelf, "cake", 2, go(shelf, "venues", 1, go(shelf, url, 0)))
    (trail,) = shelf.library.answer(ListTrails())
    assert (trail.name, trail.steps[0].title) == ("surprise party", "Search for “surprise party”")
    shelf.forget(url)
    assert outlines(shelf) == [["venues", "-cake"]]
    assert "surprise" not in repr(shelf.library.answer(ListTrails()))


def test_a_trail_without_a_search_is_named_for_the_topic_that_its_pages_share(shelf):
    go(shelf, "tarn", 2, go(shelf, "corrie", 1, go(shelf, "cirque", 0)))
    for name in ("tarn", "corrie"):
        shelf.library.answer(Classify(f"https://a.example/{name}", "topic", "glacial hollows"))
    until(lambda: shelf.library.answer(ListTrails())[0].name == "glacial hollows")


def test_a_trail_outlasts_midnight_but_not_a_long_break(shelf):
    owls = go(shelf, "owls", 12 * 60 + 5, go(shelf, "night", 12 * 60 - 5))
    go(shelf, "larks", 15 * 60 + 1, go(shelf, "dawn", 15 * 60, owls))
    assert outlines(shelf) == [["dawn", "-larks"], ["night", "-owls"]]
    assert outlines(shelf, before="2026-05-04") == [["night", "-owls"]]


def test_paging_meets_every_visit_once_even_at_one_instant(shelf):
    for day in range(3):
        for n in range(3):
            go(shelf, f"to{day}{n}", day * 1440, go(shelf, f"from{day}{n}", day * 1440))
        go(shelf, f"lone{day}", day * 1440)
    seen, last = [], None
    while trails := shelf.library.answer(ListTrails(limit=2, older_than=last)):
        seen += [step.url for trail in trails for step in trail.steps]
        last = trails[-1].id
    assert len(seen) == len(set(seen)) == 21


HOWS = st.sampled_from(["link", "typed", "history", "reload"])


@given(st.lists(st.tuples(st.integers(0, 150), st.integers(0, 6), st.integers(-2, 30), HOWS)))
def test_each_visit_is_in_one_tree_that_shows_each_of_its_pages_once(moves):
    at, stops = datetime(2026, 1, 1, tzinfo=UTC), []
    for number, (minutes, page, origin, how) in enumerate(moves):
        at += timedelta(minutes=minutes)
        stops.append(Stop(stamp(at), number, page, origin, how, None, 0, "", ""))
    trees = trees_of(stops)
    assert sorted(stop for tree in trees for stop in tree.stops) == stops
    for tree in trees:
        walked = list(tree.walk())
        assert sorted(stop.page_id for stop, _ in walked) == sorted({s.page_id for s in tree.stops})
        depths = [-1] + [depth for _, depth in walked]
        assert all(depths[n + 1] <= depths[n] + 1 for n in range(len(walked)))


def test_a_chain_of_thousands_is_walked():
    at = stamp(NOON)
    (tree,) = trees_of([Stop(at, n, n, n - 1, "link", None, 0, "", "") for n in range(3000)])
    assert list(tree.walk())[-1][1] == 2999
