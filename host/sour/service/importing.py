"""Imports files, reading several pages at once."""

import os
import queue
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from sour.formats.cbl import check_readable, read_cbl
from sour.model.errors import SourError
from sour.model.kept import IMPORT
from sour.service.capturing import Examined, examine, keep
from sour.service.handlers import Report, task
from sour.service.library import Library
from sour.store.connections import Connections
from sour.store.rules import load_rules
from sour.store.visits import has_visit
from sour.worker.reader import Reader
from sour_schema.exchange import Import, Imported
from sour_schema.requests import Capture

_WORKERS = min(4, os.cpu_count() or 1)
_PAGES_A_COMMIT = 64
_MOST_PROBLEMS = 20
_TRIES = 3


class Importer:
    def __init__(self, db: Connections, wake: Callable[[], None]) -> None:
        self._db = db
        self._wake = wake
        self._sites = load_rules(db).sites
        self._readers: queue.SimpleQueue[Reader] = queue.SimpleQueue()
        self._done = Imported()

    def _fail(self, place: str, problem: str) -> None:
        self._done.failed += 1
        if len(self._done.problems) < _MOST_PROBLEMS:
            self._done.problems.append(f"{place}: {problem.rstrip('.')}.")

    def _examine(self, capture: Capture, tries: int = _TRIES) -> Examined:
        reader = self._readers.get()
        try:
            return examine(capture, self._sites, reader)
        except SourError as error:
            if error.code != "busy" or tries == 1:
                raise
        finally:
            self._readers.put(reader)
        return self._examine(capture, tries - 1)

    def _new_records(self, paths: list[Path], report: Report) -> Iterator[tuple[str, Capture]]:
        for done, path in enumerate(paths):
            for line in read_cbl(path):
                place = f"{path.name}, line {line.number}"
                if isinstance(line.record, str):
                    self._fail(place, line.record)
                elif has_visit(self._db, line.record.visit.id, with_content=True):
                    self._done.present += 1
                else:
                    yield place, line.record
                report((done + line.fraction) / len(paths))

    def _examined(self, records: Iterator[tuple[str, Capture]]) -> Generator[Examined, None, None]:
        """In the file's order, with only a few pages in memory at once."""
        ahead: deque[tuple[str, Future[Examined]]] = deque()
        with ThreadPoolExecutor(_WORKERS) as pool:
            while True:
                while len(ahead) < 4 * _WORKERS and (record := next(records, None)):
                    ahead.append((record[0], pool.submit(self._examine, record[1])))
                if not ahead:
                    return
                place, result = ahead.popleft()
                try:
                    page = result.result()
                except SourError as error:
                    self._fail(place, error.message)
                else:
                    page.capture.html = page.capture.text = None
                    yield page

    def _keep(self, page: Examined) -> None:
        # A visit that was kept as an address gains its text once the rules let it.
        known = has_visit(self._db, page.capture.visit.id, with_content=page.reading is not None)
        if known:
            self._done.present += 1
        elif keep(self._db, page, IMPORT).outcome == "skipped":
            self._done.skipped += 1
        else:
            self._done.added += 1

    def _store(self, batch: list[Examined]) -> None:
        with self._db.transaction():
            for page in batch:
                self._keep(page)
        self._wake()

    def run(self, paths: list[Path], report: Report) -> Imported:
        for path in paths:
            check_readable(path)
        readers = [Reader(in_background=True) for _ in range(_WORKERS)]
        for reader in readers:
            self._readers.put(reader)
        try:
            pages = self._examined(self._new_records(paths, report))
            while batch := list(islice(pages, _PAGES_A_COMMIT)):
                self._store(batch)
        finally:
            pages.close()
            for reader in readers:
                reader.close()
        return self._done


@task
def import_files(library: Library, request: Import, report: Report) -> Imported:
    reading = 0.2 if library.embedder.name else 0.6
    with library.indexer.importing():
        paths = [*map(Path, request.paths)]
        done = Importer(library.db, library.wake).run(paths, lambda part: report(part * reading))
    library.catch_up(lambda part: report(reading + (1 - reading) * part))
    return done
