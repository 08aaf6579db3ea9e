"""Every page's facets: four bytes a value, on disk and in memory."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sour.index.derived import open_derived
from sour.store.packing import IN_LIST, id_list
from sour.thesaurus.keys import term_key
from sour_schema.thesaurus import FACETS

SLOTS = (*FACETS, "class", "anchor")
"""The anchor is the known concept under which a page is filed if its first topic is unknown."""
_TERM_SHIFT, _SLOT_SHIFT = 10, 7
"""A value is a term's number, three bits for its slot, and seven for its degree in hundredths."""
_LAYOUT = (
    "terms (id integer primary key, key text not null, name text not null)",
    "facets (page_id integer primary key, packed blob, last_read integer, advised integer)",
    "attributes (page_id integer, name, value, primary key (page_id, name)) without rowid",
    "glosses (text text primary key, vector blob)",
)
_PAGES_A_READ = 10_000
_AS_ONE_ROW = """select group_concat(page_id), group_concat(length(packed) / 4),
    group_concat(last_read), cast(group_concat(packed, '') as blob)
from facets where page_id between ? and ?"""
"""Python gives up the interpreter at each row, and beside a busy thread waits to get it back."""
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]


class Row(NamedTuple):
    values: list[tuple[str, str, float]]
    """Slot, term and degree; in each slot the strongest first."""
    attributes: dict[str, str]
    last_read: int
    advised: bool
    """Another page's correction has a part in it."""


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    if size <= len(array):
        return array
    grown = np.zeros((size + size // 8, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown


class FacetTable:
    """One thread writes. Hold `lock` to read several of its arrays as one state."""

    def __init__(self, path: Path) -> None:
        self.db = open_derived(path)
        self.lock = threading.RLock()
        self.version = 0
        with self.db.transaction():
            for table in _LAYOUT:
                self.db.run(f"create table if not exists {table}")
        self.load()

    def load(self) -> None:
        with self.lock:
            terms = self.db.rows("select * from terms")
            self.ids: dict[str, int] = {key: number for number, key, _ in terms}
            self.terms: dict[int, tuple[str, str]] = {
                number: (k, name) for number, k, name in terms
            }
            """Each number's key and name."""
            self.last_term: int = max(self.terms, default=0)
            # A changed page's values are zeroed and appended, so no others ever move.
            self._values, self._owners = np.zeros(0, np.uint32), np.zeros(0, np.int32)
            self._used = self._zeroed = 0
            size = (self.db.value("select max(page_id) from facets") or 0) + 1
            self._spans: Ints = np.zeros((size, 2), np.int32)
            self.firsts: Ints = np.zeros((size, len(SLOTS)), np.int32)
            """For each page id, the strongest term of each slot, or 0."""
            self.last_read = np.zeros(size, np.int64)
            for start in range(0, size, _PAGES_A_READ):
                *numbers, packed = self.db.rows(_AS_ONE_ROW, start, start + _PAGES_A_READ - 1)[0]
                if packed:
                    ids, sizes, read = (np.fromstring(one, np.int64, sep=",") for one in numbers)
                    self._remember(ids, sizes, read, packed)
            self.version += 1

    def _remember(self, ids: Longs, sizes: Longs, read: Longs, packed: bytes) -> None:
        """`sizes` says how many of the `packed` values are each page's."""
        values = np.frombuffer(packed, np.uint32)
        self._spans, self.firsts, self.last_read = (
            _grown(array, ids.max() + 1) for array in (self._spans, self.firsts, self.last_read)
        )
        for start, end in self._spans[ids][self._spans[ids, 1] > 0].tolist():
            self._values[start:end] = 0
            self._zeroed += end - start
        start, self._used = self._used, self._used + len(values)
        self._values, self._owners = (_grown(a, self._used) for a in (self._values, self._owners))
        owners, ends = np.repeat(ids, sizes), start + np.cumsum(sizes)
        self._values[start : self._used], self._owners[start : self._used] = values, owners
        self._spans[ids], self.last_read[ids] = np.column_stack([ends - sizes, ends]), read
        self.firsts[ids] = 0
        slots = values >> _SLOT_SHIFT & 7
        first = np.diff(owners * 8 + slots, prepend=-1) != 0
        self.firsts[owners[first], slots[first]] = values[first] >> _TERM_SHIFT

    def _number(self, slot: str, name: str, new: list[tuple[int, str, str]]) -> int:
        key = f"class:{name}" if slot == "class" else term_key(name)
        if key not in self.ids:
            self.last_term += 1
            self.terms[self.last_term], self.ids[key] = (key, name), self.last_term
            new.append((self.last_term, key, name))
        return self.ids[key]

    def put(self, rows: dict[int, Row]) -> None:
        """Inside a transaction of `db`."""
        new: list[tuple[int, str, str]] = []
        records = []
        with self.lock:
            for page, row in rows.items():
                values = [
                    self._number(slot, name, new) << _TERM_SHIFT
                    | SLOTS.index(slot) << _SLOT_SHIFT
                    | round(100 * degree)
                    for slot, name, degree in row.values
                ]
                packed = np.array(values, np.uint32).tobytes()
                records.append((page, packed, row.last_read, row.advised))
            if records:
                numbers = [(page, len(row.values), row.last_read) for page, row in rows.items()]
                ids, sizes, read = np.array(numbers, np.int64).T
                self._remember(ids, sizes, read, b"".join(record[1] for record in records))
            self.version += 1
        self.db.run_many("insert into terms values (?, ?, ?)", new)
        self.db.run_many("replace into facets values (?, ?, ?, ?)", records)
        self.db.run_many("delete from attributes where page_id = ?", [(page,) for page in rows])
        self.db.run_many(
            "insert into attributes values (?, ?, ?)",
            [(page, *item) for page, row in rows.items() for item in row.attributes.items()],
        )
        if 2 * self._zeroed > 100_000 + self._used:
            self.load()

    def remove(self, page_ids: Iterable[int]) -> None:
        """With every term that only they had."""
        with self.db.transaction():
            for table in ("facets", "attributes"):
                sql = f"delete from {table} where page_id {IN_LIST}"
                self.db.run(sql, id_list(page_ids))
            self.load()
            used = id_list(np.unique(self._values >> _TERM_SHIFT).tolist())
            self.db.run(f"delete from terms where id not {IN_LIST}", used)
            self.load()

    def page_ids(self, *, advised: bool = False) -> list[int]:
        return self.db.column("select page_id from facets where advised >= ?", advised)

    def attribute(self, name: str) -> dict[int, str]:
        return dict(self.db.rows("select page_id, value from attributes where name = ?", name))

    def attributes_of(self, page_id: int) -> dict[str, str]:
        return dict(self.db.rows("select name, value from attributes where page_id = ?", page_id))

    def values_of(self, page_id: int) -> list[tuple[str, int, float]]:
        with self.lock:
            start, end = self._spans[page_id] if page_id < len(self._spans) else (0, 0)
            values = self._values[start:end].tolist()
        return [(SLOTS[v >> _SLOT_SHIFT & 7], v >> _TERM_SHIFT, (v & 127) / 100) for v in values]

    def entries(self, slots: Iterable[str]) -> tuple[Ints, Ints]:
        """The page and the term of every value in these slots, with a page's side by side."""
        wanted = np.isin(np.arange(len(SLOTS)), [SLOTS.index(slot) for slot in slots])
        with self.lock:
            values = self._values[: self._used]
            at = np.flatnonzero(wanted[values >> _SLOT_SHIFT & 7] & (values > 0))
            return self._owners[at], (values[at] >> _TERM_SHIFT).astype(np.int32)

    def levels(self, weights: dict[int, float], slots: Iterable[str]) -> NDArray[np.float64]:
        """For each page id, the greatest product of a value's degree and its term's weight."""
        with self.lock:
            by_value = np.zeros((self.last_term + 1, len(SLOTS)))
            rows, columns = np.array([*weights], int), np.array([*map(SLOTS.index, slots)])
            by_value[np.ix_(rows, columns)] = np.array([*weights.values()])[:, None]
            values = self._values[: self._used]
            at = np.flatnonzero((by_value > 0).ravel().take(values >> _SLOT_SHIFT))
            products = by_value.ravel()[values[at] >> _SLOT_SHIFT] * (values[at] & 127) / 100
            levels = np.zeros(len(self.firsts))
            np.maximum.at(levels, self._owners[at], products.round(9))
        return levels
