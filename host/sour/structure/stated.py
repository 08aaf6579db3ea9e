"""The steps and parents that a book's own markup states."""

from collections import Counter

from sour.model.navigation import BITS, HINTS, Direction, Hint
from sour.structure.graph import Graph, Step, Steps

_BAR_SHARE = 0.25
"""Words on a smaller share of the pages are prose, like a link to a command called "next"."""
_OPPOSITE: dict[Direction, Direction] = {"next": "prev", "prev": "next"}


def _by_hint(graph: Graph, hint: Hint, direction: Direction) -> dict[str, list[str]]:
    bit = BITS[hint, direction]
    found = {
        url: [
            target
            for among in (links, graph.outward[url])
            for target, link in among.items()
            if link.hints & bit
        ]
        for url, links in graph.links.items()
    }
    found = {url: targets for url, targets in found.items() if targets}
    if hint == "rel" or len(found) > _BAR_SHARE * graph.size:
        return found
    back = BITS[hint, _OPPOSITE[direction]] if direction in _OPPOSITE else 0
    return {
        url: [target]
        for url, (target, *_) in found.items()
        if (link := graph.links.get(target, {}).get(url)) and link.hints & back
    }


def stated(graph: Graph, direction: Direction) -> tuple[Steps, list[str]]:
    """Each page's neighbour in that direction, by its surest hint; and pages that name two."""
    hinted = {hint: _by_hint(graph, hint, direction) for hint in HINTS}
    found: Steps = {}
    torn = []
    for url, links in graph.links.items():
        used = 0
        for link in links.values():
            used |= link.hints
        for hint in HINTS:
            if targets := hinted[hint].get(url):
                if len(targets) > 1:  # LaTeX2HTML names the next page and the next sibling.
                    others = {t for one in HINTS if one != hint for t in hinted[one].get(url, ())}
                    targets = [target for target in targets if target in others]
                if len(targets) != 1:
                    torn.append(url)
                else:
                    agreeing = tuple(one for one in HINTS if targets[0] in hinted[one].get(url, ()))
                    found[url] = Step(targets[0], agreeing)
                break
            # The last page of a book that marks its links has no next, whatever its prose says.
            if direction == "next" and used & BITS[hint, "prev"]:
                break
    return found, torn


def reversed_steps(graph: Graph, back: Steps) -> Steps:
    """From a book that marks only the way back."""
    claims = Counter(step.target for step in back.values())
    return {
        earlier: Step(url, tuple(f"{hint} of the link back" for hint in evidence))
        for url, (earlier, evidence) in back.items()
        if claims[earlier] == 1 and earlier in graph.links
    }
