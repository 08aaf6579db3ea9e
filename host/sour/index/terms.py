"""Each page's stems as a sparse vector, for TF-IDF cosines."""

import contextlib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from sour.store.connections import Connections
from sour.store.packing import IN_LIST, id_list
from sour.words.languages import everyday_stems, is_telling

Packed = NDArray[np.uint32]
"""One number for each stem: 24 bits of its hash, then 8 of its count."""
Floats = NDArray[np.floating[Any]]

_NO_STEMS: Packed = np.zeros(0, np.uint32)
MOST_STEMS = 500
_BUCKET_SHIFT = 11
"""Frequencies are counted by the first 21 bits, which keeps the table at 8 MB."""
_IMAGINED_PAGES = 20
"""Counted with the real ones: a word in most pages of a small library may be its subject."""
_KIND_WEIGHT = np.array([1, 0.3], np.float32)
"""Of any other stem, and of an everyday one."""
_EVERYDAY = 1 << 30
"""Set in the frequency of an everyday stem, since a second table would be as slow to read."""
_COUNT_WEIGHT = (1 + np.log(np.maximum(np.arange(256), 1))).astype(np.float32)


def pack_stems(counts: Mapping[str, int]) -> Packed:
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, counts)), np.uint32, len(counts))
    numbers = np.minimum(np.fromiter(counts.values(), np.uint32, len(counts)), 255)
    return hashes & np.uint32(0xFFFFFF00) | numbers


def telling_stems(stems: list[str]) -> dict[str, int]:
    """The commonest stems with their counts."""
    counts = Counter(stems)
    ordered = counts.most_common(MOST_STEMS) if len(counts) > MOST_STEMS else counts.items()
    return {stem: count for stem, count in ordered if is_telling(stem)}


class PageStems(NamedTuple):
    text: Packed
    title: Packed


class TermVectors:
    def __init__(self, db: Connections) -> None:
        self._db = db
        self._frequencies = np.zeros(1 << (32 - _BUCKET_SHIFT), np.int32)
        self._pages = 0
        with db.transaction():
            db.run(
                "create table if not exists terms "
                "(page_id integer primary key, stems blob, title blob)"
            )
        self._are_kept = self._load_frequencies()
        everyday = pack_stems(dict.fromkeys(everyday_stems(), 1))
        self._frequencies[everyday >> _BUCKET_SHIFT] |= _EVERYDAY

    def _load_frequencies(self) -> bool:
        """False if they had to be counted again, as after a crash."""
        if kept := self._db.state("frequencies"):
            self._frequencies[:] = np.frombuffer(zstandard.decompress(kept), np.int32)
            self._pages = self._db.state("pages")
            return True
        rows = self._db.run("select stems from terms")
        while batch := rows.fetchmany(2000):
            self._count([blob for (blob,) in batch], 1)
        return False

    def keep_frequencies(self) -> None:
        """They hold until the next page is put."""
        if not self._are_kept:
            packer = zstandard.ZstdCompressor(level=1, write_checksum=True)
            with self._db.transaction():
                self._db.set_state("frequencies", packer.compress(self._frequencies.data))
                self._db.set_state("pages", self._pages)

    def _count(self, blobs: list[bytes], step: int) -> None:
        buckets = np.frombuffer(b"".join(blobs), np.uint32) >> _BUCKET_SHIFT
        np.add.at(self._frequencies, buckets, np.int32(step))
        self._pages += step * len(blobs)

    @contextlib.contextmanager
    def putting(self, vectors: dict[int, PageStems]) -> Iterator[None]:
        """A transaction that stores these pages' vectors. They are counted once it commits."""
        rows = [(page, one.text.tobytes(), one.title.tobytes()) for page, one in vectors.items()]
        with self._db.transaction():
            replaced = [old.text.tobytes() for old in self.of(vectors).values()]
            self._db.run_many("replace into terms values (?, ?, ?)", rows)
            self._db.set_state("frequencies", None)
            yield
        self._are_kept = False
        self._count(replaced, -1)
        self._count([text for _, text, _ in rows], 1)

    def remove_all_but(self, page_ids: set[int]) -> None:
        gone = id_list({*self._db.column("select page_id from terms")} - page_ids)
        with self._db.transaction():
            sql = f"delete from terms where page_id {IN_LIST} returning stems"
            removed = self._db.column(sql, gone)
            self._db.set_state("frequencies", None)
        self._are_kept = False
        self._count(removed, -1)

    def of(self, page_ids: Iterable[int]) -> dict[int, PageStems]:
        rows = self._db.run(
            f"select * from terms where page_id {IN_LIST}",
            id_list(page_ids),
        )
        return {
            page: PageStems(np.frombuffer(text, np.uint32), np.frombuffer(title, np.uint32))
            for page, text, title in rows
        }

    def matrix_of(self, page_ids: list[int]) -> Floats:
        """As `matrix`, with zeros for a page that is not in the index."""
        found = self.of(page_ids)
        return self.matrix([found[page].text if page in found else _NO_STEMS for page in page_ids])

    def frequencies(self, packed: Packed) -> NDArray[np.int32]:
        """In how many pages each stem stands."""
        return self._frequencies.take(packed >> _BUCKET_SHIFT) & ~_EVERYDAY

    def weights(self, packed: Packed) -> Floats:
        marked = self._frequencies.take(packed >> _BUCKET_SHIFT)
        pages = (marked & ~_EVERYDAY).astype(np.float32) + 0.5
        rarity = np.log((self._pages + _IMAGINED_PAGES) / pages)
        rarity *= _KIND_WEIGHT.take(marked >= _EVERYDAY)
        weights: Floats = _COUNT_WEIGHT.take(packed & 255) * np.maximum(rarity, 0.01)
        return weights

    def matrix(self, vectors: Sequence[Packed]) -> Floats:
        """Unit vectors as rows, over only the stems that two or more of them share."""
        packed = np.concatenate(vectors)
        rows = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
        weights = self.weights(packed)
        lengths = np.sqrt(np.bincount(rows, weights * weights, len(vectors)))
        # Sorting stems with their places attached is several times quicker than np.unique.
        keys = (packed >> 8).astype(np.int64) << 32
        keys |= np.arange(len(packed))
        keys.sort()
        stems, repeats = keys >> 32, np.zeros(len(keys) + 1, bool)
        np.equal(stems[1:], stems[:-1], out=repeats[1:-1])
        shared = np.flatnonzero(repeats[:-1] | repeats[1:])
        places, columns = keys.take(shared) & 0xFFFFFFFF, np.cumsum(~repeats.take(shared)) - 1
        rows, width = rows.take(places), columns.max(initial=-1) + 1
        matrix = np.zeros((len(vectors), width), np.float32)
        matrix.put(rows * width + columns, weights.take(places) / lengths.take(rows))
        return matrix
