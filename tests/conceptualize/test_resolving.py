"""What is remembered of one page's references never misleads another's."""

from ada_url import join_url
from hypothesis import given
from hypothesis import strategies as st

from sour.conceptualize.resolving import resolved
from sour.conceptualize.urls import canonical_url, host_of

_BASES = [
    f"{origin}/{path}"
    for origin in ("https://a.example", "http://a.example", "https://b.example:8", "file://")
    for path in ("", "x", "x/", "x/y", "x/y?to=/a/b", "x/z#/a/b")
]
_PARTS = ["/", "\\", ".", "..", "a", "?", "#", " ", "\t", ":", "http:", "https:", "https://", "b.c"]


def _expected(base, href):
    try:
        url = join_url(base, href)
    except ValueError:
        return {}
    if not url.startswith(("http:", "https:", "file:")):
        return {}
    return {href: (canonical_url(url), host_of(url))}


@given(st.lists(st.lists(st.sampled_from(_PARTS), max_size=4).map("".join), max_size=20))
def test_a_reference_leads_where_its_own_base_says(hrefs):
    for href in hrefs:
        for base in _BASES:
            assert resolved(base, [href], 1) == _expected(base, href)
