"""Pages' embeddings: bytes on disk, and only their signs in memory."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sour.index.generation import open_derived
from sour.index.terms import Floats
from sour.store.packing import id_list

_RESCORED = 300
"""Signs find this many likely pages, and the stored vectors put them in order."""


class Meanings:
    def __init__(self, path: Path, width: int) -> None:
        self.db = open_derived(path)
        self._width = width
        with self.db.transaction():
            self.db.run(
                "create table if not exists meanings "
                "(page_id integer primary key, digest integer, vector blob)"
            )
        self._load()

    def _load(self) -> None:
        size = (self.db.value("select max(page_id) from meanings") or 0) + 1
        # One column for each page id, since numpy is quickest along the last axis.
        self._signs = np.zeros((-(-self._width // 64), size), np.uint64)
        self._held = np.zeros(size, bool)
        rows = self.db.run("select page_id, vector from meanings")
        while batch := rows.fetchmany(5000):
            self._remember(*zip(*batch, strict=True))

    def _bytes_as_rows(self, blobs: Iterable[bytes]) -> np.ndarray:
        return np.frombuffer(b"".join(blobs), np.int8).reshape(-1, self._width)

    def _sign_words(self, rows: np.ndarray) -> np.ndarray:
        positive = np.pad(rows > 0, ((0, 0), (0, -self._width % 64)))
        return np.packbits(positive, axis=1).view(np.uint64).T

    def _remember(self, page_ids: tuple[int, ...], blobs: tuple[bytes, ...]) -> None:
        if (missing := max(page_ids) + 1 - len(self._held)) > 0:
            self._signs = np.pad(self._signs, ((0, 0), (0, missing + 1024)))
            self._held = np.pad(self._held, (0, missing + 1024))
        self._signs[:, page_ids] = self._sign_words(self._bytes_as_rows(blobs))
        self._held[list(page_ids)] = True

    def digest_of(self, page_id: int) -> int | None:
        """Of the text that the page's vector was made from."""
        digest: int | None = self.db.value("select digest from meanings where page_id = ?", page_id)
        return digest

    def put(self, page_id: int, digest: int, vector: Floats) -> None:
        blob = np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes()
        self.db.run("replace into meanings values (?, ?, ?)", page_id, digest, blob)
        self._remember((page_id,), (blob,))

    def remove(self, page_ids: list[int]) -> None:
        self.db.run_many("delete from meanings where page_id = ?", [(page,) for page in page_ids])
        self._held[[page for page in page_ids if page < len(self._held)]] = False

    def page_ids(self) -> list[int]:
        return self.db.column("select page_id from meanings")

    def _read(self, page_ids: Iterable[int]) -> tuple[list[int], Floats]:
        rows = self.db.rows(
            "select page_id, vector from meanings "
            "where page_id in (select value from json_each(?))",
            id_list(page_ids),
        )
        vectors = self._bytes_as_rows([blob for _, blob in rows]).astype(np.float32)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
        return [page for page, _ in rows], vectors

    def matrix(self, page_ids: list[int]) -> Floats:
        """A unit vector for each page, or zeros for one that has none."""
        found, vectors = self._read(page_ids)
        place = {page: row for row, page in enumerate(page_ids)}
        matrix = np.zeros((len(page_ids), self._width), np.float32)
        matrix[[place[page] for page in found]] = vectors
        return matrix

    def nearest(self, vector: Floats, limit: int) -> dict[int, float]:
        """The pages closest in meaning, with their cosines, best first."""
        held = self._held  # Read first: the signs grow before it does.
        signs = self._signs[:, : len(held)]
        distances = np.bitwise_count(signs ^ self._sign_words(vector[None])).sum(0, np.uint16)
        distances[~held] = np.iinfo(np.uint16).max
        wanted = min(max(_RESCORED, limit), len(held) - 1)
        found, vectors = self._read(np.argpartition(distances, wanted)[: wanted + 1].tolist())
        cosines = vectors @ vector
        return {found[row]: float(cosines[row]) for row in np.argsort(-cosines)[:limit]}
