"""What is kept of a link so that a book's order can be found: a few bits, and no words."""

from typing import Literal

Direction = Literal["next", "prev", "up"]
Hint = Literal["rel", "accesskey", "words"]
DIRECTIONS: tuple[Direction, ...] = ("next", "prev", "up")
HINTS: tuple[Hint, ...] = ("rel", "accesskey", "words")
"""The surest first."""
BITS = {
    (hint, direction): 1 << (3 * row + column)
    for row, hint in enumerate(HINTS)
    for column, direction in enumerate(DIRECTIONS)
}
NOFOLLOW = 1 << len(BITS)

LISTED = 1
"""The link begins an item of a list or a cell of a table."""
IN_NAVIGATION = 2
"""The link stands in a menu or a bar, outside the page's text."""
SETTING = LISTED | IN_NAVIGATION
MOST_PLACES = 6


def with_place(places: tuple[int, ...], number: int, setting: int) -> tuple[int, ...]:
    """A place is a link's number among the page's links within the host, and its setting.

    The first and the last few are kept, since that is where bars of navigation stand.
    """
    if len(places) == MOST_PLACES:
        places = places[: MOST_PLACES // 2] + places[MOST_PLACES // 2 + 1 :]
    return (*places, number << 2 | setting)


def number_of(place: int) -> int:
    return place >> 2
