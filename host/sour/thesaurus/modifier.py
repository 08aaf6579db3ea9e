"""Works out the statements that merge, split, rename and relate terms: the paper's Modifier."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from sour.model.errors import SourError
from sour.model.names import one_line
from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus
from sour_schema.statement import Statement
from sour_schema.thesaurus import Arc, Facet, Term

_TO_BROADER = 0.9
_LONGEST = 200
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass
class Edit:
    change: str
    put: list[Statement] = field(default_factory=list)
    remove: list[Statement] = field(default_factory=list)


def term_name(name: str) -> str:
    if not term_key(name) or len(name) > _LONGEST or _CONTROL.search(name):
        raise SourError(
            "bad_input", f"{name[:80]!r} cannot be a term. Give a word or a short phrase."
        )
    return one_line(name)


def _distinct(names: Sequence[str], *but: str) -> list[str]:
    left_out = set(map(term_key, but))
    return [
        *{
            key: term_name(name) for name in names if (key := term_key(name)) not in left_out
        }.values()
    ]


@dataclass
class Modifier:
    thesaurus: Thesaurus
    terms: list[Term]
    """The person's own, as are the arcs."""
    arcs: list[Arc]

    def name(self, spelling: str) -> str:
        concept = self.thesaurus.find(spelling)
        return concept.name if concept else term_name(spelling)

    def _is(self, one: str, other: str) -> bool:
        return self.thesaurus.resolve(term_key(one)) == self.thesaurus.resolve(term_key(other))

    def _restated(self, change: str, name: str, *sources: str) -> tuple[Edit, Term]:
        """One term that says all that the person has said of these, in place of what they said."""
        own = [term for term in self.terms if any(self._is(term.name, one) for one in sources)]
        names = [*map(self.name, sources), *(s for t in own for s in (t.name, *t.synonyms))]
        term = Term(name, _distinct(names, name), _distinct([c for t in own for c in t.cues]))
        term.exact = [label for one in own for label in one.exact]
        term.facet = next((one.facet for one in own if one.facet), None)
        return Edit(change, [term], [Term(one.name) for one in own]), term

    def add(self, name: str, synonyms: list[str], cues: list[str], facet: Facet | None) -> Edit:
        name = self.name(name)
        edit, term = self._restated(f"add {name}", name, name)
        for synonym in synonyms:
            if (other := self.thesaurus.find(synonym)) and not self._is(synonym, name):
                message = f"{synonym} already stands for {other.name}. Merge the two, or split it."
                raise SourError("bad_input", message)
        term.synonyms = _distinct(term.synonyms + synonyms, name)
        term.cues, term.facet = _distinct(term.cues + cues), facet or term.facet
        return edit

    def drop(self, name: str) -> Edit:
        edit, term = self._restated(f"drop {self.name(name)}", self.name(name), name)
        term.ignored = True
        return edit

    def merge(self, names: list[str], into: str) -> Edit:
        into = self.name(into)
        if not (others := [self.name(name) for name in names if not self._is(name, into)]):
            raise SourError("bad_input", f"{names[0]} already is {into}. Name another term.")
        return self._restated(f"merge {', '.join(others)} into {into}", into, into, *others)[0]

    def rename(self, name: str, new_name: str) -> Edit:
        if self.thesaurus.find(new_name) and not self._is(name, new_name):
            raise SourError("bad_input", f"{new_name} is another term. Merge the two instead.")
        change = f"rename {self.name(name)} to {term_name(new_name)}"
        return self._restated(change, term_name(new_name), name)[0]

    def split(self, name: str, new_name: str, synonyms: list[str]) -> Edit:
        name, new_name = self.name(name), term_name(new_name)
        for label in (new_name, *synonyms):
            if term_key(label) == term_key(name):
                raise SourError("bad_input", f"{name} cannot be split from itself. Rename it.")
            if self.thesaurus.find(label) and not self._is(label, name):
                raise SourError("bad_input", f"{label} is not a synonym of {name}. Use a new name.")
        edit, term = self._restated(f"split {new_name} from {name}", name, name)
        term.synonyms = _distinct(term.synonyms, new_name, *synonyms)
        edit.put += [
            Term(new_name, _distinct(synonyms, new_name)),
            Arc(new_name, name, _TO_BROADER, broader=True),
        ]
        return edit

    def relate(self, source: str, target: str, weight: float, *, broader: bool) -> Edit:
        source, target = self.name(source), self.name(target)
        if self._is(source, target):
            raise SourError("bad_input", f"Both name the term {source}. Give two different terms.")
        if broader and weight and term_key(source) in self.thesaurus.lineage(term_key(target))[2:]:
            raise SourError("bad_input", f"{source} is above {target}. Cut an arc between first.")
        one, other = term_key(source), term_key(target)
        arcs = self.thesaurus.outward
        if not weight and other not in arcs.get(one, ()) and one not in arcs.get(other, ()):
            raise SourError("not_found", f"No arc joins {source} and {target}, so none is cut.")
        how = (
            "cut {} from {}"
            if not weight
            else "put {} under {}"
            if broader
            else "relate {} and {} both ways"
        )
        edit = Edit(how.format(source, target), [Arc(source, target, weight, broader)])
        for arc in self.arcs:
            for one, other in ((source, target), (target, source)):
                if self._is(arc.source, one) and self._is(arc.target, other):
                    edit.remove.append(arc)
        dropped = [term for term in self.terms if term.ignored and term.name in (source, target)]
        edit.put += [replace(term, ignored=False) for term in dropped if weight]
        return edit
