"""Reads the facet table by the thesaurus in force, so that a new arc or name holds at once."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sour.compare.comparison import CUT
from sour.compare.subjects import Group, grow, prune
from sour.conceptualize.facets import Facets
from sour.conceptualize.topics import MOST_TOPICS
from sour.index.facet_table import SLOTS, FacetTable, Ints
from sour.index.snapshot import Mask
from sour.thesaurus.keys import plain_words, term_key
from sour.thesaurus.network import Thesaurus
from sour.words.split import is_unspaced
from sour_schema.results import FacetValue, Match, Step
from sour_schema.thesaurus import FACETS, LEARNED, PERSONAL

PART_OF_A_NAME = 0.8
"""From a phrase to a word in it that the thesaurus does not know: sea otters are about otters."""


class Concepts:
    """One state of the table and the thesaurus."""

    def __init__(self, table: FacetTable, thesaurus: Thesaurus) -> None:
        self.table = table
        self.thesaurus = thesaurus
        self.version = table.version
        self._last_levels: tuple[object, NDArray[np.float64]] | None = None
        self._last_topics: tuple[int, dict[str, float]] | None = None
        self._parts: dict[str, list[str]] = {}

    def key(self, term: int) -> str:
        return self.thesaurus.resolve(self.table.terms.get(term, ("", ""))[0])

    def name(self, key: str) -> str:
        if concept := self.thesaurus.concepts.get(key):
            return concept.name
        return self.table.terms.get(self.table.ids.get(key, 0), (key, key))[1]

    def numbers(self, key: str) -> list[int]:
        """Of each spelling of a concept that some page was given."""
        concept = self.thesaurus.concepts.get(key)
        spellings = concept.labels if concept else [key]
        return [number for spelling in spellings if (number := self.table.ids.get(spelling))]

    def facets_of(self, page_id: int) -> Facets:
        found: Facets = {facet: [] for facet in FACETS}
        for slot, term, degree in self.table.values_of(page_id):
            if slot in found:
                found[slot].append(FacetValue(self.name(self.key(term)), degree))
        return found

    def topics_of(self, page_ids: Iterable[int]) -> dict[int, list[tuple[str, float]]]:
        """Each page's topics with their degrees, the strongest first."""
        return {
            page: [
                (self.name(self.key(term)), degree)
                for slot, term, degree in self.table.values_of(page)
                if slot == "topic"
            ]
            for page in page_ids
        }

    def _topic_levels(self, page_id: int) -> dict[str, float]:
        levels: dict[str, float] = {}
        for slot, term, degree in self.table.values_of(page_id):
            for key, reach in (
                self.thesaurus.closure(self.key(term)).items() if slot == "topic" else ()
            ):
                levels[key] = max(degree * reach.weight, levels.get(key, 0))
        return levels

    def shared(self, page_id: int, other_id: int) -> list[str]:
        """The topics that two pages are both about, the surest first. A field says too little."""
        last = self._last_topics
        if not last or last[0] != page_id:  # It is asked for each of a page's related pages.
            last = self._last_topics = page_id, self._topic_levels(page_id)
        one, other = last[1], self._topic_levels(other_id)
        both = sorted((-min(one[key], other[key]), key) for key in one.keys() & other.keys())
        fine = [key for level, key in both if -level >= CUT and self.thesaurus.field_of(key) != key]
        return [*map(self.name, fine)]

    def page_ids(self) -> Ints:
        return np.flatnonzero(self.table.firsts[:, SLOTS.index("class")]).astype(np.int32)

    def recency(self, page_ids: NDArray[np.intp]) -> NDArray[np.float64]:
        """From 0, for a page never read, to under 1."""
        return np.asarray(self.table.last_read.take(page_ids, mode="clip") / 2**33)

    def by_class(self) -> dict[str, list[int]]:
        """The pages of each shipped class, without those of its subclasses."""
        terms = self.table.firsts[:, SLOTS.index("class")]
        return {
            self.table.terms[term][1]: np.flatnonzero(terms == term).tolist()
            for term in np.unique(terms[terms > 0]).tolist()
        }

    def _phrases_with(self, name: str) -> list[str]:
        if name not in self._parts:
            start, run = max(plain_words(name), key=len)[:-2], f" {' '.join(plain_words(name))} "
            with self.table.lock:
                likely = [(k, written) for k, written in self.table.terms.values() if start in k]
            self._parts[name] = [
                key
                for key, written in likely
                if (" " in written or is_unspaced(written))
                and run in f" {' '.join(plain_words(written))} "
                and self._is_a_phrase(self.thesaurus.resolve(key))
            ]
        return self._parts[name]

    def _is_a_phrase(self, key: str) -> bool:
        concept = self.thesaurus.concepts.get(key)
        return not concept or concept.repository == LEARNED

    def sources(self, name: str) -> dict[str, float]:
        """The closure to a term from each term that has one, by their keys."""
        key = self.thesaurus.resolve(term_key(name))
        phrases = self._phrases_with(name) if self._is_a_phrase(key) else []
        reached = {source: reach.weight for source, reach in self.thesaurus.sources(key).items()}
        return reached | {one: max(PART_OF_A_NAME, reached.get(one, 0)) for one in phrases}

    def levels(self, name: str, facets: Iterable[str] = FACETS) -> NDArray[np.float64]:
        """How much each page is about a term."""
        asked, last = (name, tuple(facets)), self._last_levels
        if not last or last[0] != asked:  # A search and its counts ask for the same.
            weights = {n: w for key, w in self.sources(name).items() for n in self.numbers(key)}
            last = self._last_levels = asked, self.table.levels(weights, asked[1])
        return last[1]

    def match(self, page_id: int, name: str, facets: Iterable[str] = FACETS) -> Match | None:
        """The path that earns a page its level."""
        sources, target = self.sources(name), self.thesaurus.resolve(term_key(name))
        offers = [
            (round(degree * sources[key], 9), -at, slot, key, degree)
            for at, (slot, term, degree) in enumerate(self.table.values_of(page_id))
            if slot in facets and (key := self.key(term)) in sources
        ]
        if not offers:
            return None
        level, _, facet, key, degree = max(offers)
        steps = [Step(self.name(via), weight) for via, weight in self.thesaurus.path(key, target)]
        if (reach := self.thesaurus.sources(target).get(key)) is None or reach.weight < sources[
            key
        ]:
            steps = [Step(name, PART_OF_A_NAME)]
        return Match(facet, round(level, 4), [Step(self.name(key), degree), *steps])

    @cached_property
    def canonical(self) -> Ints:
        """For each term's number, the least number of any of its synonyms."""
        with self.table.lock:
            found = np.arange(self.table.last_term + 1, dtype=np.int32)
            for key in self.thesaurus.concepts:
                if len(numbers := self.numbers(key)) > 1:
                    found[numbers] = min(numbers)
        return found

    def subjects_by_page(self, but: set[int]) -> Ints:
        """A row for each page, of its topics and its first field, each once; then zeros."""
        pages, terms = self.table.entries(["topic"])
        starts = np.flatnonzero(np.diff(pages, prepend=-1))
        sizes = np.diff(starts, append=len(pages))
        row, column = np.repeat(np.arange(len(starts)), sizes), np.arange(len(pages))
        column -= np.repeat(starts, sizes)
        rows, fits = np.zeros((len(starts), MOST_TOPICS + 1), np.int32), column < MOST_TOPICS
        rows[row[fits], column[fits]] = terms[fits]
        rows[:, -1] = self.table.firsts[pages[starts], SLOTS.index("field")]
        rows = np.sort(self.canonical[rows[~np.isin(pages[starts], [*but])]], axis=1)
        return np.where(np.diff(rows, prepend=0) > 0, rows, 0)

    @cached_property
    def filed(self) -> Ints:
        """For each page id, the number of the term under which it is filed, or 0."""
        with self.table.lock:
            topic, anchor = self.table.firsts[:, [0, SLOTS.index("anchor")]].T
            is_placed = np.zeros(self.table.last_term + 1, bool)
            fields = np.zeros(len(is_placed), np.int32)
            numbers: dict[str | None, int] = {None: 0}
            for key, concept in self.thesaurus.concepts.items():
                if terms := self.numbers(key):
                    is_loose = self._is_a_phrase(key) and self.thesaurus.is_loose(key)
                    is_placed[terms] = not (concept.ignored or is_loose)
                    fields[terms] = numbers.setdefault(self.thesaurus.field_of(key), len(numbers))
        fits = is_placed[topic] & ((fields[topic] == 0) | (fields[topic] == fields[anchor]))
        return np.asarray(np.where(fits | (anchor == 0), topic, anchor))

    def _lineages(self, filed: Ints) -> list[tuple[list[str], int]]:
        counts = np.bincount(filed, minlength=1)
        terms = np.flatnonzero(counts[1:]) + 1
        return [(self.thesaurus.lineage(self.key(t)), int(counts[t])) for t in terms.tolist()]

    def in_group(self, name: str) -> Mask:
        key = self.thesaurus.resolve(term_key(name))
        below = [n for one in self.thesaurus.below(key) for n in self.numbers(one)]
        return np.isin(self.filed, below)

    def groups(self, among: Ints | None = None) -> Group:
        """The whole tree for these page ids, or the tree of all as it is shown."""
        filed = self.filed if among is None else self.filed[among[among < len(self.filed)]]
        concepts = self.thesaurus.concepts.values()
        wanted = {concept.key for concept in concepts if concept.repository == PERSONAL}
        tree = grow(self._lineages(filed), wanted)
        fields = {concept.key for concept in concepts if concept.facet == "field"}
        return prune(tree, fields) if among is None else tree

    @cached_property
    def tree(self) -> Group:
        return self.groups()

    @cached_property
    def pages_by_term(self) -> Ints:
        """How many pages have each concept in some facet, under its least number."""
        pages, terms = self.table.entries(FACETS)
        known = terms < len(self.canonical)
        pairs = np.sort(self.canonical[terms[known]].astype(np.int64) << 32 | pages[known])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]  # np.unique is 50 times slower.
        return np.bincount(pairs >> 32, minlength=len(self.canonical)).astype(np.int32)

    def pages_with(self, key: str) -> int:
        return int(
            self.pages_by_term[[n for n in self.numbers(key) if n < len(self.canonical)]].sum()
        )
