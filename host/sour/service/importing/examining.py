"""Has the workers read an import's documents, several at once."""

import os
import queue
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from sour.formats.entries import Document, Problem
from sour.model.errors import SourError
from sour.service.capturing import examine
from sour.service.importing.keeping import Read
from sour.worker.reader import Reader
from sour_schema.results import Action

WORKERS = min(4, os.cpu_count() or 1)
_TRIES = 3


class Examiners:
    """No process or thread starts until there is a document."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(WORKERS)
        self._readers: queue.SimpleQueue[Reader] = queue.SimpleQueue()
        for _ in range(WORKERS):
            self._readers.put(Reader(in_background=True))

    def _examine(self, document: Document, sites: dict[str, Action], tries: int) -> Read | Problem:
        reader = self._readers.get()
        try:
            page = examine(document.capture, sites, reader)
        except SourError as error:
            if error.code != "busy" or tries == 1:
                return Problem(error.message)
        else:
            page.capture.html = page.capture.text = page.capture.pdf = None
            return Read(page, document.tags)
        finally:
            self._readers.put(reader)
        return self._examine(document, sites, tries - 1)

    def submit(self, document: Document, sites: Mapping[str, Action]) -> Future[Read | Problem]:
        return self._pool.submit(self._examine, document, dict(sites), _TRIES)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for _ in range(WORKERS):
            self._readers.get().close()
