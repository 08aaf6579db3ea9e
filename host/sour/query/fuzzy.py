"""Reads and writes fuzzy filters, such as `about:www>=0.6`."""

import re
from typing import NamedTuple

from sour.model.errors import SourError
from sour.query.syntax import LEVEL, And, Filter, Node, Or, filters_in, quoted
from sour.thesaurus.keys import term_key
from sour_schema.thesaurus import FACETS

USUAL_LEVEL = 0.5
_JUST_ABOVE = 1e-9


class Fuzzy(NamedTuple):
    facets: tuple[str, ...]
    term: str
    level: float


def _is_fuzzy(node: Filter) -> bool:
    """`site:` without a level asks for a host, not for the facet."""
    return node.name in ("about", *FACETS) and (node.name != "site" or bool(node.comparison))


def _level(comparison: str) -> float:
    match = re.fullmatch(LEVEL, comparison)
    if match and match["sign"] in (">=", ">", "≥"):
        level = float(match["number"].replace(",", ".")) / (100 if match["percent"] else 1)
        if level <= 1:
            return max(level + _JUST_ABOVE * (match["sign"] == ">"), _JUST_ABOVE)
    raise SourError("bad_input", "Give the least level, from 0 to 1, as in >=0.6 or >=60%.")


def fuzzy(node: Filter) -> Fuzzy | None:
    if not _is_fuzzy(node):
        return None
    if not term_key(node.value):
        raise SourError("bad_input", "Give a term, as in about:www>=0.6.")
    level = _level(node.comparison) if node.comparison else USUAL_LEVEL
    return Fuzzy(FACETS if node.name == "about" else (node.name,), node.value, level)


def wanted_concepts(node: Node) -> list[Fuzzy]:
    """The fuzzy filters that a condition asks for, which then order and explain its hits."""
    if isinstance(node, And | Or):
        return [one for operand in node.operands for one in wanted_concepts(operand)]
    return [found] if isinstance(node, Filter) and (found := fuzzy(node)) else []


def filter_text(name: str, value: str) -> str:
    return f"{name}:{quoted(value)}"


def level_in(query: str) -> float | None:
    """The level of the query's first fuzzy filter."""
    found = (fuzzy(node) for node, _ in filters_in(query))
    return next((round(one.level, 2) for one in found if one), None)


def with_level(query: str, level: float) -> str:
    """The query with every fuzzy filter at this level."""
    for node, (start, end) in reversed(filters_in(query)):
        if _is_fuzzy(node):
            query = f"{query[:start]}{filter_text(node.name, node.value)}>={level:g}{query[end:]}"
    return query
