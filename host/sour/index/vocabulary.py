"""Keeps the thesaurus in step with the person's statements and with what is learned."""

import threading
from functools import cached_property

from sour.store import statements
from sour.store.connections import Connections
from sour.store.statements import latest_statements
from sour.thesaurus.matching import Matcher
from sour.thesaurus.network import Thesaurus
from sour.thesaurus.starter import starter
from sour_schema.thesaurus import Arc, Switch, Term

Contents = tuple[list[Term], list[Arc]]
_TYPES = ("term", "arc", "repository")


class Vocabulary:
    """One state of the repositories, without the learned one. Pages are classified by it."""

    def __init__(self, db: Connections, edition: tuple[int, int]) -> None:
        self.edition = edition
        shipped_terms, shipped_arcs = starter()
        self.terms = shipped_terms + statements.every(db, Term)
        self.arcs = shipped_arcs + statements.every(db, Arc)
        self.off = {one.name.casefold() for one in statements.every(db, Switch) if not one.on}
        self.thesaurus = self.with_learned(([], []))

    def with_learned(self, learned: Contents) -> Thesaurus:
        return Thesaurus(
            [
                term
                for term in self.terms + learned[0]
                if term.repository.casefold() not in self.off
            ],
            [arc for arc in self.arcs + learned[1] if arc.repository.casefold() not in self.off],
        )

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.thesaurus)


class Vocabularies:
    def __init__(self, db: Connections) -> None:
        self._db = db
        self._lock = threading.RLock()
        self._seen = -1
        self._vocabulary: Vocabulary | None = None
        self._whole: tuple[Vocabulary, Contents, Thesaurus] | None = None
        self.learned: Contents = [], []

    def current(self) -> Vocabulary:
        with self._lock:
            seen = statements.last_number(self._db)
            if not self._vocabulary or seen != self._seen:
                edition = latest_statements(self._db, _TYPES)
                if not self._vocabulary or self._vocabulary.edition != edition:
                    self._vocabulary = Vocabulary(self._db, edition)
                self._seen = seen
            return self._vocabulary

    def contents(self) -> Contents:
        """Of every repository, on or off."""
        now = self.current()
        return now.terms + self.learned[0], now.arcs + self.learned[1]

    def thesaurus(self) -> Thesaurus:
        """With what is learned."""
        with self._lock:
            now = self.current(), self.learned
            if not self._whole or self._whole[:2] != now:
                whole = now[0].with_learned(now[1]) if any(now[1]) else now[0].thesaurus
                self._whole = *now, whole
            return self._whole[2]
