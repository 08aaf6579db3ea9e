"""Fills the six facets: the paper's Attempt Automatic Conceptualization, of section 3.3."""

from typing import NamedTuple

from sour.conceptualize.clues import Clues, Specimen
from sour.conceptualize.genres import genre_scores, purpose_of
from sour.conceptualize.support import Closeness, Support, field_scores, supports
from sour.conceptualize.topics import topics
from sour.conceptualize.urls import host_of
from sour.model.domains import site_of
from sour.thesaurus.matching import Matcher
from sour.thesaurus.network import Thesaurus
from sour_schema.results import FacetValue

Facets = dict[str, list[FacetValue]]

LEAST_FIELD = 0.25
LEAST_GENRE = 1.0
LEAST_SETTING = 3.2
"""More than a mention in the opening, or a few in the text."""
_RUNNER_UP = 0.7
_CLOSE_FIELD = 0.25


class Meaning(NamedTuple):
    """What the model makes of a page."""

    closeness: Closeness
    fields: dict[str, float]
    """Its cosine with each field."""


def _best(scores: dict[str, float], least: float) -> dict[str, float]:
    """The winner at degree 1, and a runner-up if it is close."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    bar = max(least, _RUNNER_UP * max(scores.values(), default=0))
    return {key: round(scores[key] / scores[ranked[0]], 2) for key in ranked if scores[key] >= bar}


def _named(found: dict[str, Support], facet: str) -> dict[str, Support]:
    return {key: support for key, support in found.items() if support.concept.facet == facet}


def _own_kinds(found: dict[str, Support], facet: str) -> list[FacetValue]:
    """A genre or purpose that the person added is given to the pages that it names or hints at."""
    own = {key: one for key, one in _named(found, facet).items() if not one.concept.is_shipped}
    best = _best({key: one.worth for key, one in own.items()}, 2 * LEAST_GENRE)
    return [FacetValue(own[key].concept.name, d, own[key].evidence) for key, d in best.items()]


def _genres(clues: Clues) -> list[FacetValue]:
    scores, reasons = genre_scores(clues)
    best = _best(scores, LEAST_GENRE)
    return [FacetValue(genre, degree, reasons[genre][:3]) for genre, degree in best.items()]


def purposes(genres: list[FacetValue], title: str) -> list[FacetValue]:
    found: dict[str, FacetValue] = {}
    for genre in genres:
        if not (purpose := purpose_of(genre.term, title)):
            break
        found.setdefault(purpose[0], FacetValue(purpose[0], genre.degree, [purpose[1]]))
    return list(found.values())


def site_facet(url: str) -> list[FacetValue]:
    host = host_of(url)
    return [FacetValue(site_of(host), 1.0, ["its address"])] if host else []


def facets(
    page: Specimen, thesaurus: Thesaurus, matcher: Matcher, meaning: Meaning | None = None
) -> Facets:
    """Each facet's values, the strongest first. One with no evidence is empty."""
    clues = Clues(page, matcher)
    found, cosines = supports(clues), meaning.fields if meaning else {}
    fields, telling = field_scores(clues, cosines)
    places = _named(found, "setting")
    settings = _best({key: support.worth for key, support in places.items()}, LEAST_SETTING)
    genres = _own_kinds(found, "genre") or _genres(clues)
    return {
        "topic": topics(clues, found, fields, thesaurus, meaning and meaning.closeness),
        "field": [
            FacetValue(
                thesaurus.concepts[key].name,
                degree,
                [f"the page has {', '.join(telling.get(key, []))}"] * (key in telling)
                + ["close in meaning"]
                * (cosines.get(key, 0) >= _CLOSE_FIELD or key not in telling),
            )
            for key, degree in _best(fields, LEAST_FIELD).items()
        ],
        "genre": genres,
        "purpose": _own_kinds(found, "purpose") or purposes(genres, page.title),
        "site": site_facet(page.url),
        "setting": [
            FacetValue(places[key].concept.name, degree, places[key].evidence)
            for key, degree in settings.items()
        ],
    }
