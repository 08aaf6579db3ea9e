"""Applies a person's corrections to a page's facets, and their lessons to pages like it."""

from typing import NamedTuple

from msgspec.structs import replace

from sour.conceptualize.clues import Specimen
from sour.conceptualize.facets import Facets, purposes
from sour.thesaurus.keys import term_key
from sour.thesaurus.network import Thesaurus
from sour_schema.concepts import Correction
from sour_schema.results import FacetValue

SAID = "you said so"
ADVISED = "you corrected a page like this one"
LEAST_LIKENESS = 0.6
SEVERAL = ("topic", "setting")
"""In the other facets a correction replaces what was guessed."""
_FULL_WORDS = 0.4
_NO_MEANING, _FULL_MEANING = 0.4, 0.75
_SAME_FOLDER = 0.7
"""Pages side by side on a site tend to be of one kind, whatever they are about."""


class Lesson(NamedTuple):
    correction: Correction
    words: float
    """The TF-IDF cosine between the corrected page and this one."""
    meaning: float


def section_of(url: str) -> str:
    """Empty at the top of a site, where pages of every kind stand together."""
    folder = url.partition("?")[0].rstrip("/").rpartition("/")[0]
    return f"{folder}/" if folder.count("/") > 2 else ""


def likeness(lesson: Lesson, url: str) -> float:
    """From 0 to 1, in the respect that was corrected."""
    facet, folder = lesson.correction.facet, section_of(url)
    if facet == "site":
        return 0
    is_beside = folder and folder == section_of(lesson.correction.url)
    by_place = _SAME_FOLDER if is_beside and facet in ("genre", "purpose") else 0
    by_meaning = (lesson.meaning - _NO_MEANING) / (_FULL_MEANING - _NO_MEANING)
    return min(1, max(lesson.words / _FULL_WORDS, by_meaning, by_place))


def _corrected(
    facet: str, guessed: list[FacetValue], said: list[FacetValue], thesaurus: Thesaurus
) -> list[FacetValue]:
    """`said` is in order of authority, and a degree of 0 in it takes a term away."""
    if facet not in SEVERAL and (stated := [value for value in said if value.degree]):
        said = [v for v in said if v.evidence == stated[0].evidence or not v.degree]
        guessed = []
    values: dict[str, FacetValue] = {}
    for value in said + guessed:
        concept = thesaurus.find(value.term)
        if value.evidence == [SAID] or not (concept and concept.ignored):
            name = concept.name if concept else value.term
            values.setdefault(term_key(name), replace(value, term=name))
    kept = sorted((v for v in values.values() if v.degree), key=lambda value: -value.degree)
    free = [value for value in kept if value.evidence != [SAID]]
    # The strongest has degree 1, but not against the person's word.
    if free and kept[0].degree < 1:
        kept = [
            replace(v, degree=round(v.degree / free[0].degree, 2)) if v in free else v for v in kept
        ]
    return sorted(kept, key=lambda value: -value.degree)


def _field_of(topics: list[FacetValue], thesaurus: Thesaurus) -> list[FacetValue]:
    """The field follows a topic that the person gave."""
    return [
        FacetValue(thesaurus.concepts[field].name, 1, [f"its topic is {topic.term}"])
        for topic in topics
        if topic.evidence == [SAID] and (field := thesaurus.field_of(term_key(topic.term)))
    ]


def corrected(
    guessed: Facets,
    page: Specimen,
    own: list[Correction],
    lessons: list[Lesson],
    thesaurus: Thesaurus,
) -> Facets:
    """The page's own corrections win, the latest first; then the likest page's."""
    rated = ((likeness(lesson, page.url), lesson.correction) for lesson in lessons)
    ranked = sorted((one for one in rated if one[0] >= LEAST_LIKENESS), key=lambda one: -one[0])
    result: Facets = {}
    for facet, values in guessed.items():
        said = [
            FacetValue(c.term, round(c.degree, 2), [SAID]) for c in own[::-1] if c.facet == facet
        ]
        said += [
            FacetValue(c.term, round(c.degree * alike, 2), [ADVISED])
            for alike, c in ranked
            if c.facet == facet
        ]
        if facet == "purpose" and any(c.facet == "genre" for c in own + [c for _, c in ranked]):
            values = purposes(result["genre"], page.title)
        if facet == "field" and result["topic"] != guessed["topic"]:
            values = _field_of(result["topic"][:1], thesaurus) or values
        result[facet] = _corrected(facet, values, said, thesaurus)
    return result
