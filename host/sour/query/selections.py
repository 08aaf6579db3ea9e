"""Answers the filters that the text index cannot: by facet, class, collection and the like."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sour.conceptualize.urls import canonical_url
from sour.index.concepts import Concepts
from sour.index.snapshot import Mask
from sour.model.errors import SourError
from sour.model.objects import CLASSES
from sour.query.attributes import with_attribute
from sour.query.descriptions import Describer
from sour.query.fuzzy import Fuzzy, fuzzy
from sour.query.syntax import And, Filter, Node, Not, Or, blaming
from sour.store import classes, collections, pages
from sour.store.connections import Connections

_SELECTED = ("in", "subject", "attr", "author", "equivalent", "narrower")


def url_in(value: str) -> str:
    return canonical_url(value if "://" in value else f"https://{value}")


class Selector:
    def __init__(self, db: Connections, concepts: Callable[[], Concepts]) -> None:
        self._db = db
        self._load = concepts
        self.was_asked = False
        self._levels: dict[Fuzzy, NDArray[np.float64]] = {}

    @cached_property
    def concepts(self) -> Concepts:
        """Not asked for until a filter needs it, since that may wait for the classifier."""
        self.was_asked = True
        return self._load()

    @cached_property
    def _size(self) -> int:
        return pages.last_id(self._db) + 1

    def _fitted(self, by_page: np.ndarray) -> np.ndarray:
        return np.pad(by_page[: self._size], (0, max(0, self._size - len(by_page))))

    def _of(self, page_ids: Iterable[int]) -> Mask:
        mask = np.zeros(self._size, bool)
        mask[[page for page in page_ids if page < self._size]] = True
        return mask

    def levels(self, wanted: Fuzzy) -> NDArray[np.float64]:
        if wanted not in self._levels:
            self._levels[wanted] = self._fitted(self.concepts.levels(wanted.term, wanted.facets))
        return self._levels[wanted]

    def _filter(self, node: Filter) -> Mask:
        if wanted := fuzzy(node):
            return self.levels(wanted) >= wanted.level
        value = node.value + node.comparison
        match node.name:
            case "in":
                return self._of(collections.page_ids(self._db, value))
            case "subject":
                return self._fitted(self.concepts.in_group(value))
            case "attr" | "author":
                test = value if node.name == "attr" else f"author={value}"
                return self._of(with_attribute(self._db, self.concepts, test))
            case "class":
                tree = classes.hierarchy(self._db)
                name, chosen = tree.named(value), classes.instances(self._db).items()
                return self._of(page for page, of in chosen if name in tree.classes_of("URL", of))
        if not (page := pages.page_by_url(self._db, url_in(value))):
            raise SourError("not_found", "That page is not in the library.")
        describer = Describer(self._db, self.concepts)
        return self._of(describer.narrower(page, equal=node.name == "equivalent"))

    def selects(self, node: Node) -> bool:
        """Whether all of a condition is its to answer."""
        match node:
            case Filter(name, value):
                is_own_class = name == "class" and value.upper() not in CLASSES
                with blaming(node):
                    return name in _SELECTED or is_own_class or fuzzy(node) is not None
            case Not(operand):
                return self.selects(operand)
            case And(operands) | Or(operands):
                return all(map(self.selects, operands))
        return False

    def mask(self, node: Node) -> Mask:
        match node:
            case Not(operand):
                return ~self.mask(operand)
            case And(operands) | Or(operands):
                combine = np.logical_and if isinstance(node, And) else np.logical_or
                return np.asarray(combine.reduce([self.mask(operand) for operand in operands]))
        assert isinstance(node, Filter)
        with blaming(node):
            return self._filter(node)
