"""Lays out graphs so that no label meets another label or a line.

Every node has a row of its own on the left or the right, with its label outward. Lines run between.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sour.views.wording import clipped, wrapped
from sour_schema.concepts import Relation

_ROW = 23
_CENTRE_WIDTH = 184
_MOST_LINES = 80
_LIKENESSES = ("Similar To", "Equivalent To")
_COMPARISONS = (*_LIKENESSES, "Generalises")
_COMPARISONS_EACH = 2


class Node(NamedTuple):
    label: str
    address: str
    url: str = ""
    aside: str = ""
    style: str = ""
    relation: str = ""
    """To the centre, if it is not its branch's."""


class Branch(NamedTuple):
    heading: str
    relation: str
    nodes: list[Node]
    arrow: str
    """`in` to the centre, `out` of it, or empty."""


class Placed(NamedTuple):
    node: Node
    text: str
    x: float
    y: float
    side: int
    """1 if its label runs to the right, and -1 if to the left."""


class Line(NamedTuple):
    relation: str
    path: str
    ends: str
    """The numbers of its nodes."""
    arrows: int


@dataclass
class Drawing:
    nodes: list[Placed] = field(default_factory=list)
    headings: list[Placed] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    centre: Node | None = None
    centre_lines: list[str] = field(default_factory=list)
    centre_width: int = _CENTRE_WIDTH
    lines_left_out: int = 0

    def place(self, node: Node, x: float, y: float, side: int) -> None:
        text = clipped(node.label, 40 - len(node.aside))
        self.nodes.append(Placed(node, text, round(x), round(y), side))

    @property
    def centre_height(self) -> int:
        return 17 * len(self.centre_lines) + 32

    @property
    def relations(self) -> list[str]:
        return sorted({line.relation for line in self.lines if line.relation})


def fair_shares(wanted: list[int], room: int) -> list[int]:
    """Each gets what it wants, or an equal part of what the more modest leave."""
    shares = [0] * len(wanted)
    for served, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[index] = min(wanted[index], (room - sum(shares)) // (len(wanted) - served))
    return shares


def _curve(points: list[tuple[float, float]]) -> str:
    return "M{} C{} {} {}".format(*(f"{x:.0f},{y:.0f}" for x, y in points))


def star(centre: Node, left: list[Branch], right: list[Branch], *, narrow: bool) -> Drawing:
    """In a narrow window the branches hang below the centre, in one column."""
    drawing = Drawing(centre=centre, centre_lines=wrapped(centre.label, 23, 3))
    for side, every in ((1, left + right),) if narrow else ((-1, left), (1, right)):
        branches = [branch for branch in every if branch.nodes]
        rows = sum(len(branch.nodes) + 1.4 * bool(branch.heading) for branch in branches)
        x, y = (-40, drawing.centre_height / 2 + 12) if narrow else (side * 200, -rows * _ROW / 2)
        for heading, relation, nodes, arrow in branches:
            if heading:
                caption = Node(heading, "", relation=relation)
                drawing.headings.append(Placed(caption, heading, x, round(y + _ROW / 2), side))
                y += 1.4 * _ROW
            for node in nodes:
                inner, outer = (side * (_CENTRE_WIDTH / 2 + 2), 0.0), (x - side * 6.0, y)
                middle = (inner[0] + outer[0]) / 2
                points = [inner, (middle, 0.0), (middle, y), outer]
                if narrow:
                    points = [(-76.0, drawing.centre_height / 2 + 2), (-76.0, y), (-76.0, y), outer]
                node = node._replace(relation=node.relation or relation)
                path, number = _curve(points[:: -1 if arrow == "in" else 1]), len(drawing.nodes)
                drawing.lines.append(Line(node.relation, path, str(number), bool(arrow)))
                drawing.place(node, x, y, side)
                y += _ROW
    return drawing


def _telling(relations: list[Relation]) -> dict[tuple[str, str, str], int]:
    """Each pair once for each label, with its arrows. Of a page's comparisons, only the closest."""
    found: dict[tuple[str, str, str], int] = {}
    drawn = Counter[str]()
    for one in sorted(relations, key=lambda relation: -relation.weight):
        is_likeness, is_comparison = one.label in _LIKENESSES, one.label in _COMPARISONS
        if (back := (one.target, one.source, one.label)) in found:
            found[back] = 0 if is_likeness else 2
        elif not is_comparison or max(drawn[one.source], drawn[one.target]) < _COMPARISONS_EACH:
            found[one.source, one.target, one.label] = not is_likeness
            drawn.update([one.source, one.target] * is_comparison)
    return found


def _in_company(nodes: list[Node], pairs: list[tuple[str, str]]) -> list[Node]:
    """Each next node is the one most tied to the last few, which keeps lines short."""
    ties = defaultdict(set)
    for source, target in pairs:
        ties[source].add(target)
        ties[target].add(source)
    order: list[Node] = []
    waiting = list(nodes)
    while waiting:
        pulls = [
            (
                sum(
                    0.6**back for back, last in enumerate(order[::-1]) if last.url in ties[node.url]
                ),
                bool(ties[node.url]),
            )
            for node in waiting
        ]
        order.append(waiting.pop(pulls.index(max(pulls))))
    return order


def ring(nodes: list[Node], relations: list[Relation], *, narrow: bool) -> Drawing:
    """In a narrow window it is one column, with the lines arching beside it."""
    urls = {node.url for node in nodes}
    ties = _telling([one for one in relations if {one.source, one.target} <= urls])
    drawing, rows = Drawing(lines_left_out=max(len(ties) - _MOST_LINES, 0)), (len(nodes) + 1) // 2
    for number, node in enumerate(_in_company(nodes, [tie[:2] for tie in ties])):
        side, row = (1, number) if number < rows else (-1, 2 * rows - 1 - number)
        height = (2 * row + 1) / rows - 1
        x, y = side * (70 + 150 * math.sqrt(1 - height**2)), height * rows * 16
        drawing.place(node, *((0, number * _ROW, 1) if narrow else (x, y, side)))
    places = {placed.node.url: (number, placed) for number, placed in enumerate(drawing.nodes)}
    # Where there are too many, those of the least connected pages say most.
    load = Counter(url for tie in ties for url in tie[:2])
    for tie in sorted(ties, key=lambda tie: min(load[tie[0]], load[tie[1]]))[:_MOST_LINES]:
        (first, a), (second, b) = places[tie[0]], places[tie[1]]
        reach = min(math.dist((a.x, a.y), (b.x, b.y)) / 2.5, 70 if narrow else 150)
        reach += 32 if tie[2] in _COMPARISONS else 16
        points = [(p.x - p.side * far, p.y) for p, far in ((a, 6), (a, reach), (b, reach), (b, 6))]
        drawing.lines.append(Line(tie[2], _curve(points), f"{first} {second}", ties[tie]))
    return drawing
