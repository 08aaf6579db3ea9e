"""Generates books, in several styles, together with their true structure."""

import random
from itertools import pairwise
from typing import NamedTuple

from sour.conceptualize.reading import Content, read_content
from sour.structure.book import Folder

BASE = "http://book.test/"
_HINTS = {
    "rel": '<a rel="{way}" href="{url}">{title}</a>',
    "accesskey": '<a accesskey="{way[0]}" href="{url}">{title}</a>',
    "words": '<a href="{url}">{way} »</a>',
    "caption": '{way}: <a href="{url}">{title}</a>',
    None: '<a href="{url}">{title}</a>',
}


class Made(NamedTuple):
    pages: dict
    order: list
    parents: dict
    steps: set


def book(
    shape,
    *,
    base=BASE,
    seed=0,
    hint=None,
    bar=("prev", "up", "next"),
    where="both",
    wrap="nav",
    siblings=False,
    shuffled=False,
    crossing=0,
):
    """`shape` is a number of children, or a list with the shape of each child.

    With `siblings`, next leads only to a page's sibling, as in Texinfo. A `shuffled` book has each
    page's links in one heap, so that only its graph is left.
    """
    rng, order, parents, children = random.Random(seed), [], {}, {}

    def grow(shape, url):
        order.append(url)
        parts = [0] * shape if isinstance(shape, int) else shape
        children[url] = [f"{base}{rng.getrandbits(48):x}.html" for _ in parts]
        for part, child in zip(parts, children[url], strict=True):
            parents[child] = url
            grow(part, child)

    grow(shape, f"{base}index.html")
    steps = dict(pairwise(order))
    if siblings:
        steps = {order[0]: order[1]} | {
            a: b for kids in children.values() for a, b in pairwise(kids)
        }
    ways = {"next": steps, "prev": {b: a for a, b in steps.items()}, "up": parents}
    ways["home"] = dict.fromkeys(order[1:], order[0])

    def link(url, way=None):
        return _HINTS[hint if way != "home" and way else None].format(
            way=way, url=url, title=url[-11:-5]
        )

    pages = {}
    for url in order:
        links = [link(ways[way][url], way) for way in bar if url in ways[way]]
        top = f"<{wrap}>{' | '.join(links)}</{wrap}>"
        seen = " and ".join(link(rng.choice(order)) for _ in range(rng.randint(0, crossing)))
        listed = "".join(f"<li>{link(child)}</li>" for child in children[url])
        body = f"<p>A part of the book, with its own text, {url[-11:-5]}. See {seen}.</p><ul>{listed}</ul>"
        if shuffled:
            heap = sorted({*links, *map(link, children[url])})
            top, body = "", f"<p>{' '.join(rng.sample(heap, len(heap)))}</p>"
        head, foot = top * (where != "bottom"), top * (where != "top")
        pages[url] = (
            f"<title>Part {url[-11:-5]}</title>{head}<main><h1>Part</h1>{body}</main>{foot}"
        )
    return Made(pages, order, parents, set(steps.items()))


def found_in(pages, start=None):
    read = {url: read_content(Content(url, markup)).references for url, markup in pages.items()}
    return Folder(read, BASE).book(start or next(iter(pages)))


def edges(found, *types):
    return {(edge.source, edge.target) for edge in found.edges if edge.type in types}
