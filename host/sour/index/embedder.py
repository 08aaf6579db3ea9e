"""Gives each page its embedding, on one thread in the background."""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from sour.index.background import Background
from sour.index.boilerplate import own_part
from sour.index.derived import open_derived
from sour.index.indexer import Indexer
from sour.index.meanings import Meanings, digest
from sour.index.model import Model
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.logs import log_failure
from sour.model.settings import model_folder, weights_file
from sour.store.batches import with_text
from sour.store.changes import any_between, changes_after, count_after, last_change, more_than
from sour.store.connections import Connections
from sour.store.forgetting import erasures
from sour.store.pages import existing_ids, pages_by_id

_FORMAT = 2
_PAGES_A_STEP = 16
_THREADS = min(4, os.cpu_count() or 1)
_TELLS_EVERY_SECONDS = 5
_CHANGES_A_STEP = 256


class Semantics(NamedTuple):
    model: Model
    meanings: Meanings


class Embedder(Background):
    def __init__(
        self,
        db: Connections,
        home: Home,
        name: str | None,
        indexer: Indexer,
        on_change: Callable[[], None],
    ) -> None:
        super().__init__("index of meanings")
        self._db = db
        self._indexer = indexer
        self._path = home.index / "meanings.db"
        self._rows = home.index / "meanings.rows"
        self._state: Connections | None = None
        self._on_change = on_change
        self._folder = model_folder(home, name) if name else None
        self._weights = self._folder and weights_file(self._folder)
        self._model: Model | None = None
        self._taken = 0
        self._erased = -1
        self._told = 0.0
        self.name = name if self._weights else None
        self.problem: str | None = None
        self.semantics: Semantics | None = None
        self.loaded = not self._weights

    def _load_model(self) -> None:
        assert self._folder and self._weights
        try:
            self._model = Model(self._folder, self._weights)
        except Exception as error:
            log_failure("loading the model", error)
            self.problem = (
                f"The model in {self._folder} does not load, so search uses words and links "
                "alone. Delete that folder and run `sour setup`."
            )
            self.name = self._weights = None
            self.loaded = True
            self._on_change()

    def _delete_files(self) -> None:
        self.close()
        self.semantics = self._state = None
        for path in self._path.parent.glob("meanings.*"):
            path.unlink()

    def _open(self, model: Model) -> None:
        assert self._weights
        file = self._weights.stat()
        origin = (
            f"{_FORMAT} {self._db.state('library_id')} {self.name} {file.st_size} {file.st_mtime}"
        )
        self._path.parent.mkdir(exist_ok=True)
        with contextlib.closing(open_derived(self._path)) as db:
            usable = db.state("origin") == origin and (db.state("change") or 0) <= last_change(
                self._db
            )
        if not usable:
            self._delete_files()
        state = self._state = open_derived(self._path)
        meanings = Meanings(self._rows, model.width)
        with state.transaction():
            state.set_state("origin", origin)
            if len(meanings) < (state.state("held") or 0):  # Some were damaged, so all are checked.
                state.set_state("change", 0)
        self._taken = state.state("change") or 0
        self._erased = state.state("erasures") or 0
        self.semantics, self.loaded = Semantics(model, meanings), True
        self._on_change()

    def _save(self, meanings: Meanings, **values: int) -> None:
        assert self._state
        meanings.save()
        with self._state.transaction():
            for name, value in (values | {"held": len(meanings)}).items():
                self._state.set_state(name, value)

    def _erase(self, meanings: Meanings, count: int) -> None:
        """Drop the vectors of pages that are gone, and of those whose text may have been."""
        held = meanings.page_ids()
        changed = {page for _, page in changes_after(self._db, self._taken, -1)}
        meanings.remove([*(set(held) - existing_ids(self._db)), *changed])
        self._save(meanings, erasures=count)

    def _put(self, model: Model, meanings: Meanings, page_ids: list[int]) -> None:
        """A backlog is shared among the cores."""
        embed = model.embed if len(page_ids) < _PAGES_A_STEP else model.run
        with ThreadPoolExecutor(_THREADS) as pool:
            begun = []
            for page in pages_by_id(self._db, page_ids).values():
                text = own_part(self._db, page).gist
                if not model.can_read(text, page.language):
                    meanings.remove([page.id])
                elif digest(text) != meanings.digest_of(page.id):
                    begun.append((page.id, digest(text), pool.submit(embed, text)))
        for page_id, text_digest, vector in begun:
            meanings.put(page_id, text_digest, vector.result())

    def _embed(self, model: Model, meanings: Meanings) -> bool:
        changes = changes_after(self._db, self._taken, _CHANGES_A_STEP)
        if not changes:
            return False
        # A history brings pages by the hundred thousand that have only a title.
        texts = with_text(self._db, [page for _, page in changes])
        wanted = [place for place, (_, page) in enumerate(changes) if page in texts]
        if len(wanted) > _PAGES_A_STEP:
            changes = changes[: wanted[_PAGES_A_STEP]]
        meanings.remove([page for _, page in changes if page not in texts])
        self._put(model, meanings, [page for _, page in changes if page in texts])
        self._save(meanings, change=changes[-1][0])
        self._taken = changes[-1][0]
        if (
            not more_than(self._db, 0, after=self._taken)
            or time.monotonic() > self._told + _TELLS_EVERY_SECONDS
        ):
            self._told = time.monotonic()
            self._on_change()
        return True

    def step(self) -> bool:
        if self._weights and not self._model:
            self._load_model()
        count = erasures(self._db)
        if not self._model:
            self._delete_files()
            self._erased = count
            return False
        if not self.semantics or not self._rows.exists():
            if self.semantics:
                self.loaded = False
                self._delete_files()
            self._open(self._model)
            return True
        if self._erased != count:
            self._erase(self.semantics.meanings, count)
            self._erased = count
        return not self._indexer.is_far_behind() and self._embed(*self.semantics)

    def recover(self, *, damaged: bool) -> None:
        self.loaded = True  # Searches go on by words alone.
        if damaged:
            self._delete_files()

    def relax(self) -> None:
        if self.semantics:
            self.semantics.meanings.map_again()

    def wait_for_model(self, seconds: float) -> None:
        """So that the first search after a start ranks as every later one does."""
        with contextlib.suppress(SourError):
            self.wait_until(
                lambda: self.loaded and (not self.semantics or self._rows.exists()), seconds
            )

    @property
    def reached(self) -> int:
        """The last change that is embedded. Without a model, none is waited for."""
        return self._taken if self._weights else sys.maxsize

    def waiting(self) -> int:
        return count_after(self._db, self._taken) if self._weights else 0

    def catch_up(self, change: int, seconds: float) -> bool:
        """Wait until the changes up to this one are embedded. False if the time ran out."""
        return self.wait_until(
            lambda: not self._weights or not any_between(self._db, self._taken, change), seconds
        )

    def close(self) -> None:
        if self.semantics:
            self.semantics.meanings.close()
        if self._state:
            self._state.close()
