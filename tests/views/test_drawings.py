"""Differences between versions, trees and graphs."""

from hypothesis import given
from hypothesis import strategies as st

from sour.model.text import Block, Text
from sour.views.changes import changes_between
from sour.views.graphs import Node, fair_shares, ring
from sour.views.trees import drawn_tree
from sour.views.wording import clipped
from sour_schema.concepts import Relation
from sour_schema.trails import TrailStep

LINES = st.lists(st.text("ab 搜", min_size=1, max_size=8), max_size=3)


def text(*lines):
    return Text([Block("paragraph", line) for line in lines])


@given(LINES, LINES)
def test_each_version_can_be_read_back_from_the_changes(old, new):
    passages = changes_between(text(*old), text(*new))
    assert bool(passages) == (old != new)
    for lines, other in ((old, "ins"), (new, "del")) if passages else ():
        kept = "".join(words for one in passages for kind, words in one.runs if kind != other)
        assert kept.replace("\n", "") == "".join(lines)


def test_a_long_unchanged_stretch_is_folded_and_one_word_is_marked():
    same = [f"Line {n}." for n in range(10)]
    passages = changes_between(text(*same, "It was a cold day."), text(*same, "It was a warm day."))
    assert [one.skipped for one in passages] == [0, 8, 0, 0]
    assert [run for run in passages[-1].runs if run[0] != "same"] == [
        ("del", "cold "),
        ("ins", "warm "),
    ]


def test_a_tree_too_deep_for_its_lanes_indents_only_at_forks():
    def lanes(*depths):
        return [
            row.lane
            for row in drawn_tree([TrailStep("", "", None, 0, d, False) for d in depths]).rows
        ]

    assert lanes(0, 1, 2, 3, 2) == [0, 1, 2, 3, 2]
    assert lanes(*range(9), 2) == [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]


@given(st.lists(st.integers(0, 500), max_size=4), st.integers(4, 40))
def test_shares_fill_the_room_and_leave_nobody_out(wanted, room):
    shares = fair_shares(wanted, room)
    assert sum(shares) == min(room, sum(wanted))
    assert all(bool(want) <= share <= want for want, share in zip(wanted, shares, strict=True))


@given(st.integers(0, 36), st.sets(st.tuples(st.integers(0, 40), st.integers(0, 40))))
def test_every_node_of_a_ring_has_a_row_of_its_own(count, pairs):
    relations = [Relation(str(a), str(b), "Part Of") for a, b in pairs if a != b]
    drawing = ring([Node("", "", str(n)) for n in range(count)], relations, narrow=False)
    assert len({(placed.x > 0, round(placed.y / 20)) for placed in drawing.nodes}) == count
    joined = {frozenset(pair) for pair in pairs if max(pair) < count and pair[0] != pair[1]}
    assert len(drawing.lines) + drawing.lines_left_out == len(joined)


def test_wide_letters_take_more_of_a_labels_room():
    assert (clipped("otters", 6), clipped("otters eat", 6), clipped("全文搜索引擎", 6)) == (
        "otters",
        "otter…",
        "全文…",
    )
