"""The thesaurus that SOUR ships, read from the outlines in this folder.

`[facet]` heads the terms that fill it, and an indented term is narrower than the one above it. A
line is `name | synonym : cue, cue`, where `!` marks a name that counts only as it is written.
Under `[arcs]`, `a > b` says that b is broader, and `a ~ b` that the two are related.
"""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from sour_schema.thesaurus import STARTER, Arc, Term

_TO_BROADER = 0.9
_TO_FIELD = 0.8
_ARC = re.compile(r"(.+) ([>~]) (.+) ([\d.]+)")


def _term(line: str, facet: Any) -> Term:
    names, _, cues = line.strip().partition(" : ")
    marked = names.split(" | ")
    name, *synonyms = (label.removesuffix("!") for label in marked)
    exact = [label[:-1] for label in marked if label.endswith("!")]
    return Term(name, synonyms, cues.split(", ") if cues else [], exact, facet, repository=STARTER)


@cache
def outline() -> str:
    found = sorted(files(__name__).iterdir(), key=str)
    return "\n".join(file.read_text("utf-8") for file in found if file.name.endswith(".txt"))


@cache
def starter() -> tuple[list[Term], list[Arc]]:
    terms, arcs = [], []
    section, above = "", [""]
    for line in filter(None, outline().splitlines()):
        if line.startswith("["):
            section = line.strip("[]")
        elif section == "arcs":
            source, sign, target, weight = _ARC.findall(line)[0]
            arcs.append(Arc(source, target, float(weight), sign == ">", STARTER))
        else:
            depth = (len(line) - len(line.lstrip())) // 2
            terms.append(_term(line, "topic" if depth and section == "field" else section))
            above[depth:] = [terms[-1].name]
            if depth:
                weight = _TO_FIELD if (depth, section) == (1, "field") else _TO_BROADER
                arcs.append(Arc(above[-1], above[-2], weight, True, STARTER))
    return terms, arcs
