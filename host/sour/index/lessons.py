"""Finds the corrections that bear on a page, and the pages that a correction bears on."""

from collections import defaultdict

import numpy as np

from sour.conceptualize.corrections import Lesson, section_of
from sour.index.entries import subject_stems
from sour.index.meanings import Meanings
from sour.index.snapshot import Snapshot
from sour.index.terms import pack_stems, telling_stems
from sour.store import statements
from sour.store.connections import Connections
from sour.store.folders import ids_under
from sour.store.pages import ids_by_url
from sour.store.specimens import specimens
from sour_schema.concepts import Correction

MOST_TEACHERS = 300
"""Only the pages corrected last teach others, since each is compared with every page."""
_MOST_PUPILS = 500


class Corrections:
    def __init__(self, db: Connections, edition: tuple[int, int]) -> None:
        self._db = db
        self.edition = edition
        self.by_url: dict[str, list[Correction]] = defaultdict(list)
        every = statements.every(db, Correction)
        for correction in every:
            self.by_url[correction.url].append(correction)
        self._latest = [*dict.fromkeys(one.url for one in reversed(every))][:MOST_TEACHERS]

    def lessons(
        self, page_ids: list[int], index: Snapshot, meanings: Meanings | None
    ) -> dict[int, list[Lesson]]:
        teachers = ids_by_url(self._db, self._latest)
        ids = [*teachers.values(), *page_ids]
        stems = index.vectors.matrix_of(ids)
        senses = meanings.matrix(ids) if meanings else np.zeros((len(ids), 1))
        words, meaning = (
            rows[len(teachers) :] @ rows[: len(teachers)].T for rows in (stems, senses)
        )
        return {
            page: [
                Lesson(correction, by_words, by_meaning)
                for (url, teacher), by_words, by_meaning in zip(
                    teachers.items(), words[row].tolist(), meaning[row].tolist(), strict=True
                )
                if teacher != page
                for correction in self.by_url[url]
            ]
            for row, page in enumerate(page_ids)
        }

    def pupils(self, url: str, index: Snapshot, meanings: Meanings | None) -> set[int]:
        """The pages that may be like a corrected one."""
        found = set(ids_under(self._db, folder)) if (folder := section_of(url)) else set()
        for page, stored in specimens(self._db, ids_by_url(self._db, [url]).values()).items():
            _, title, text, language, _ = stored.specimen
            counts = telling_stems(subject_stems(title, text.main, language))
            found.update(index.like([*counts], pack_stems(counts), _MOST_PUPILS))
            if meanings and (vector := meanings.matrix([page])[0]).any():
                found.update(meanings.nearest(vector, _MOST_PUPILS))
        return found
