"""Finds what each word of a query stands for in the index."""

from dataclasses import dataclass

from tantivy import Query

from sour.index.snapshot import Snapshot, any_of, term
from sour.words.languages import DEFAULT_LANGUAGE, stem_all, stop_words
from sour.words.split import is_unspaced

_COMPLETIONS = 8
_LARGE = 2_000
"""In so many pages, the commonest words that begin with one letter are a poor guess."""
_ASIDE_WEIGHT = 0.3
_COMPLETION_WEIGHT = 0.8
"""A word as typed counts for more than a guess at how it will end."""


@dataclass
class Term:
    forms: list[str]
    """The word, then what it may be the start of."""
    stems: dict[str, float]
    """Its stem in each of the library's languages, with a weight. A stop word has none."""

    @property
    def word(self) -> str:
        return self.forms[0]

    def present(self) -> Query:
        """Matches a page that has it in any form, anywhere."""
        stemmed = [term(field, stem) for stem in self.stems for field in ("body", "aside")]
        return any_of([*stemmed, *(term("words", form) for form in self.forms)])

    def ranking(self, repeats: int) -> list[Query]:
        if not self.stems:
            return [term("words", form) for form in self.forms]
        return [
            Query.boost_query(term(field, stem), repeats * weight * field_weight)
            for stem, weight in self.stems.items()
            for field, field_weight in (("body", 1.0), ("aside", _ASIDE_WEIGHT))
        ]


def content(terms: list[Term]) -> list[Term]:
    """The terms that are not stop words, or all of them if every one is."""
    return [term for term in terms if term.stems or len(term.forms) > 1] or terms


def _stems(index: Snapshot, word: str) -> dict[str, float]:
    languages = index.languages or [DEFAULT_LANGUAGE]
    meant = [language for language in languages if word not in stop_words(language)]
    found = dict.fromkeys(stem_all([word], language)[0] for language in meant)
    if len(found) > 1:
        held = [s for s in found if index.frequency("body", s) or index.frequency("aside", s)]
        found = dict.fromkeys(held or list(found)[:1])
    if len(meant) == len(languages):
        return dict.fromkeys(found, 1.0)
    # "war" and "the" are each a stop word in one language: the library shows which use is commoner.
    uses = index.frequency("words", word)
    held_by = {s: index.frequency("body", s) + index.frequency("aside", s) for s in found}
    return {s: min(1, n / uses) if uses else 1 for s, n in held_by.items() if n >= uses / 10}


def term_for(index: Snapshot, word: str, *, unfinished: bool = False) -> Term:
    """One character of an unspaced script is always unfinished: the index holds pairs."""
    found = Term([word], _stems(index, word))
    if len(word) == 1 and is_unspaced(word):
        found.forms += index.completions(word, 200)
        found.stems = {}
    elif unfinished and (len(word) > 1 or index.size < _LARGE):
        endings = [form for form in index.completions(word, _COMPLETIONS) if form != word]
        found.forms = [word, *endings] if index.frequency("words", word) else endings or [word]
        for ending in endings:
            found.stems = dict.fromkeys(_stems(index, ending), _COMPLETION_WEIGHT) | found.stems
    return found


def is_known(index: Snapshot, found: Term) -> bool:
    return any(index.frequency("words", form) for form in found.forms) or any(
        index.frequency(field, stem) for stem in found.stems for field in ("body", "aside")
    )
