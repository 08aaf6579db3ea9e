"""Pages' embeddings: a file with one row for each page id, and only their signs in memory."""

import bisect
import os
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sour.index.terms import Floats

_RESCORED = 300
"""Signs find this many likely pages, and the stored vectors put them in order."""
_ROWS_AT_ONCE = 4096
_SCANNED_AT_ONCE = 32_768
"""So that the scan's working arrays stay in the processor's cache."""
_ABSENT = np.uint16(1 << 15)
"""Added to the distance of a page without a vector."""


def digest(text: str) -> int:
    return zlib.crc32(text.encode())


def _sign_words(vectors: NDArray[np.int8] | Floats) -> NDArray[np.uint64]:
    return np.packbits(vectors > 0, axis=-1).view(np.uint64)


class Meanings:
    """One thread writes, and any may read."""

    def __init__(self, path: Path, width: int) -> None:
        self._width = width
        room = width + -width % 64
        self._row = np.dtype([("digest", "<u4"), ("check", "<u4"), ("vector", "i1", room)])
        path.touch()
        # Written through a map, a full disk would end the process instead of raising.
        self._file = path.open("r+b", buffering=0)
        # One column for each page id, since numpy is quickest along the last axis.
        self._signs = np.zeros((room // 64, 0), np.uint64)
        self._absent = np.zeros(0, np.uint16)
        self._grow(max(1, path.stat().st_size // self._row.itemsize))
        for start in range(0, len(self._absent), _ROWS_AT_ONCE):
            self._load(start)

    def _grow(self, size: int) -> None:
        self._file.truncate(size * self._row.itemsize)
        self.map_again()
        self._signs = np.pad(self._signs, ((0, 0), (0, size - len(self._absent))))
        self._absent = np.pad(self._absent, (0, size - len(self._absent)), constant_values=_ABSENT)

    def map_again(self) -> None:
        """The rows that were read so far no longer count as the process's memory."""
        self._rows = np.asarray(np.memmap(self._file, self._row, "r"))

    def _sums(self, rows: NDArray[np.void]) -> NDArray[np.uint32]:
        """Zero for a row that is whole, and for one that is empty."""
        return np.asarray(rows.view(np.uint32).reshape(len(rows), -1).sum(1, np.uint32))

    def _load(self, start: int) -> None:
        self._file.seek(start * self._row.itemsize)
        rows = np.frombuffer(self._file.read(_ROWS_AT_ONCE * self._row.itemsize), self._row)
        signs, end = _sign_words(rows["vector"]), start + len(rows)
        self._signs[:, start:end] = signs.T
        self._absent[start:end][signs.any(axis=1)] = 0
        for damaged in np.flatnonzero(self._sums(rows)).tolist():
            self._clear(start + damaged)

    def _write(self, page_id: int, row: bytes) -> None:
        self._file.seek(page_id * self._row.itemsize)
        while row:
            row = row[self._file.write(row) :]

    def _clear(self, page_id: int) -> None:
        self._absent[page_id] = _ABSENT
        self._write(page_id, bytes(self._row.itemsize))

    def _holds(self, page_id: int) -> bool:
        return page_id < len(self._absent) and not self._absent[page_id]

    def __len__(self) -> int:
        return len(self._absent) - int(np.count_nonzero(self._absent))

    def digest_of(self, page_id: int) -> int | None:
        """Of the text that the page's vector was made from."""
        return int(self._rows["digest"][page_id]) if self._holds(page_id) else None

    def put(self, page_id: int, text_digest: int, vector: Floats) -> None:
        if page_id >= len(self._absent):
            self._grow(page_id + 64 + page_id // 64)
        row = np.zeros(1, self._row)
        row["vector"][0, : self._width] = np.round(vector * (127 / np.abs(vector).max()))
        row["digest"] = text_digest
        row["check"] = -self._sums(row)
        self._write(page_id, row.tobytes())
        self._signs[:, page_id] = _sign_words(row["vector"][0])
        self._absent[page_id] = 0

    def remove(self, page_ids: list[int]) -> None:
        for page_id in filter(self._holds, page_ids):
            self._clear(page_id)

    def save(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._absent = self._absent[:0]
        self._rows = np.zeros(1, self._row)  # Windows will not delete a file that is mapped.
        self._file.close()

    def page_ids(self) -> list[int]:
        return list(np.flatnonzero(self._absent == 0).tolist())

    def matrix(self, page_ids: list[int] | NDArray[np.intp]) -> Floats:
        """A unit vector for each page, or zeros for one that has none."""
        rows, ids = self._rows, np.asarray(page_ids, np.intp)
        ids = ids * (ids < len(rows))  # No page has the id 0.
        vectors: Floats = rows["vector"][ids, : self._width].astype(np.float32)
        vectors /= np.sqrt(np.maximum(np.einsum("ij,ij->i", vectors, vectors), 1))[:, None]
        return vectors

    def _distances(self, vector: Floats) -> NDArray[np.uint16]:
        distances = self._absent.copy()  # Read first: the signs grow before it does.
        signs = self._signs[:, : len(distances)]
        asked = _sign_words(np.pad(vector, (0, -self._width % 64)))
        for start in range(0, len(distances), _SCANNED_AT_ONCE):
            part = slice(start, start + _SCANNED_AT_ONCE)
            for row, word in zip(signs[:, part], asked, strict=True):
                distances[part] += np.bitwise_count(row ^ word)
        return distances

    def nearest(self, vector: Floats, limit: int) -> dict[int, float]:
        """The pages closest in meaning, with their cosines, best first."""
        distances = self._distances(vector)
        # A few counts are many times quicker than np.partition.
        farthest = bisect.bisect_left(
            range(self._width),
            max(_RESCORED, limit),
            key=lambda most: int(np.count_nonzero(distances <= most)),
        )
        ids = np.flatnonzero(distances <= farthest)
        cosines = self.matrix(ids) @ vector
        best = np.argsort(-cosines, kind="stable")[:limit]
        return dict(zip(ids[best].tolist(), cosines[best].tolist(), strict=True))
