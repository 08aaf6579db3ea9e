"""Lays a trail out as rows of a list, with the lines that join them."""

from collections import Counter
from typing import NamedTuple

from sour_schema.trails import TrailStep

_ROW, _LANE, _MARGIN = 26, 16, 10
"""In pixels, as in the manager's drawings.css."""
_LAST_LANE = 6


class Row(NamedTuple):
    step: TrailStep
    lane: int
    x: int
    y: int


class TreeDrawing(NamedTuple):
    rows: list[Row]
    lines: str
    width: int
    height: int


def drawn_tree(steps: list[TrailStep]) -> TreeDrawing:
    """Where it is too deep for each link to indent, only forks do, and chains run straight down."""
    is_shallow = all(step.depth <= _LAST_LANE for step in steps)
    parents: list[int | None] = []
    way: list[int] = []
    for number, step in enumerate(steps):
        del way[step.depth :]
        parents.append(way[-1] if way else None)
        way.append(number)
    forks, rows, lines = Counter(parents), list[Row](), []
    for number, (step, parent) in enumerate(zip(steps, parents, strict=True)):
        indent = is_shallow or forks[parent] > 1
        lane = 0 if parent is None else min(rows[parent].lane + indent, _LAST_LANE)
        rows.append(row := Row(step, lane, _MARGIN + lane * _LANE, number * _ROW + _ROW // 2))
        if parent is not None:
            start = rows[parent]
            bend = f"V{row.y - 8}q0 8 8 8H{row.x}" if row.x > start.x else f"V{row.y}"
            lines.append(f"M{start.x} {start.y}{bend}")
    return TreeDrawing(rows, "".join(lines), 2 * _MARGIN + _LAST_LANE * _LANE, len(rows) * _ROW)
