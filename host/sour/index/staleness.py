"""Finds the pages whose facets a change of the thesaurus may alter."""

from sour.index.concepts import Concepts
from sour.index.snapshot import Snapshot, any_of, phrase
from sour.index.vocabulary import Vocabulary
from sour.thesaurus.keys import term_key
from sour.words.languages import stems
from sour.words.split import words

_MOST_SPELLINGS = 200
"""With more, reading every page again is as quick as finding those that have one."""


def _roles(vocabulary: Vocabulary) -> set[tuple[str, str]]:
    """Each spelling, with all that the classifier takes from its concept."""
    thesaurus, roles = vocabulary.thesaurus, set[tuple[str, str]]()
    for key, one in thesaurus.concepts.items():
        role = f"{one} {thesaurus.field_of(key)} {thesaurus.is_broad(key)}"
        roles.update((spelling, role) for spelling in (*one.labels.values(), *one.cues))
    return roles


def stale_pages(
    before: Vocabulary, after: Vocabulary, index: Snapshot, concepts: Concepts
) -> set[int] | None:
    """None stands for all of them."""
    spellings = {spelling for spelling, _ in _roles(before) ^ _roles(after)}
    if len(spellings) > _MOST_SPELLINGS:
        return None
    forms = [words(spelling, ending=False) for spelling in spellings]
    forms = [form for found in forms for form in (found, ["".join(found)]) if found]
    queries = [phrase("words", form) for form in forms]
    for language in index.languages:
        stemmed = filter(None, (stems(form, language) for form in forms))
        queries += [phrase(field, form) for form in stemmed for field in ("body", "aside")]
    given = {concepts.table.ids.get(term_key(spelling), 0): 1.0 for spelling in spellings}
    holders = concepts.table.levels(given, ("topic", "field", "genre", "purpose", "setting"))
    return {*index.best(any_of(queries), index.size), *holders.nonzero()[0].tolist()}
