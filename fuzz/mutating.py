"""Strategies that spoil a sample a little: its bytes, or the values in its JSON."""

import copy
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from hypothesis import strategies as st

TIMES = ["0001-01-01T00:00:00Z", "0002-01-01T00:00:00Z", "1969-12-31T23:59:59Z"]
TIMES += ["9999-12-31T23:59:59.999Z", "9998-12-30T00:00:00-23:59", "2026-02-30", "2026-05-03T25:00"]
NUMBERS = [0, -1, 1, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30, 0.5, 1e308, 5e-324]
SCRAPS = [
    *"\0\n\r\t \"'\\<>&,;|()[]{}*%#?@:/=.-_^~`\x7f\x85\xa0\u2028\u202e\ufeff\u0301İßﬁ²٣搜😀",
    *("", "%00", "%2", "%25", "..", "//", "&#0;", "&#xd800;", "\\ud800", "<![", "<!--", "null"),
    *("nan", "inf", "1e999", "9" * 5000, "a" * 300, "[" * 1200, "http://[", "xn--", "file:"),
    *TIMES,
    *map(str, NUMBERS),
]
VALUES = [*SCRAPS, *NUMBERS, "\ud800", None, True, [], {}, [[]], [None], [""], {"": ""}]
_PIECES = re.compile(rb"\w+|\W")


@st.composite
def spoilt_bytes(
    draw: st.DrawFn, samples: st.SearchStrategy[bytes], scraps: Sequence[str] = ()
) -> bytes:
    pieces = _PIECES.findall(draw(samples))
    new = st.sampled_from([scrap.encode() for scrap in (*SCRAPS, *scraps)])
    chance = draw(st.randoms(use_true_random=True))  # Hypothesis itself favours the first places.
    for _ in range(draw(st.integers(1, 4))):
        at = chance.randrange(len(pieces) + 1)
        other = chance.randrange(len(pieces) + 1)
        moved = st.just(b"".join(pieces[other : other + 8]))
        pieces[at : at + chance.choice([0, 1, 1, 1, 5])] = [
            draw(new | moved | st.binary(max_size=2))
        ]
    return b"".join(pieces)


def spoilt_text(
    samples: st.SearchStrategy[str], scraps: Sequence[str] = ()
) -> st.SearchStrategy[str]:
    spoilt = spoilt_bytes(samples.map(str.encode), scraps)
    return spoilt.map(lambda data: data.decode(errors="replace"))


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        if key != "type":
            yield value, key
            yield from _places(value[key])


@st.composite
def spoilt_json(draw: st.DrawFn, samples: st.SearchStrategy[object]) -> bytes:
    """It is still JSON, and most values keep their type, so that it gets past the first check."""
    whole, chance = copy.deepcopy(draw(samples)), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 3))):
        if places := list(_places(whole)):
            holder, key = chance.choice(places)
            if chance.random() < 0.2 or not isinstance(old := holder[key], str | int | float):
                holder[key] = copy.deepcopy(chance.choice(VALUES))
            elif not isinstance(old, str):
                holder[key] = chance.choice(NUMBERS)
            elif re.match(r"\d{4}-", old):
                holder[key] = chance.choice(TIMES)
            else:
                holder[key] = chance.choice([old, ""]) + chance.choice(SCRAPS)
    return json.dumps(whole).encode()
