"""Fills facets from a page's title and headings: section 3.3 of the paper."""

from collections import defaultdict

from sour.model.domains import site_of
from sour.model.text import Text
from sour.words.languages import stems
from sour.words.split import words
from sour_schema.results import FacetValue

FACETS = ("topic", "field", "genre", "purpose", "site", "setting")
_MOST_TOPICS = 12


def _topics(title: str, text: Text, language: str) -> list[FacetValue]:
    """A word weighs 1 in the title, and 1/n in each heading of level n."""
    weights: dict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}
    for source, weight in [(title, 1.0), *((h.text, 1 / h.level) for h in text.headings)]:
        for word in dict.fromkeys(words(source, ending=False)):
            if not word.isdigit():
                for stem in stems([word], language):
                    weights[spellings.setdefault(stem, word)] += weight
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_TOPICS]
    return [FacetValue(term, round(weights[term] / weights[best[0]], 3)) for term in best]


def facets(host: str, title: str, text: Text, language: str) -> dict[str, list[FacetValue]]:
    """All six facets. One with no evidence is empty."""
    return {name: [] for name in FACETS} | {
        "topic": _topics(title, text, language),
        "site": [FacetValue(site_of(host), 1.0)] if host else [],
    }
