"""Has the workers read an import's documents, several at once."""

import os
import queue
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from sour.conceptualize.reading import Content
from sour.formats.entries import Document, Problem
from sour.model.errors import SourError
from sour.model.objects import Reading
from sour.service.capturing import Examined, examined, to_read
from sour.service.importing.documents import Read
from sour.worker.reader import Reader
from sour_schema.results import Action

WORKERS = min(4, os.cpu_count() or 1)
_TRIES = 3


def _read_alone(reader: Reader, content: Content, tries: int = _TRIES) -> Reading | Problem:
    try:
        return reader.read(content)
    except SourError as error:
        return _read_alone(reader, content, tries - 1) if tries > 1 else Problem(error.message)


def _prepared(document: Document, sites: dict[str, Action]) -> Content | Examined | Problem:
    try:
        return to_read(document.capture, sites)
    except SourError as error:
        return Problem(error.message)


def _examine(
    documents: list[Document], sites: dict[str, Action], reader: Reader
) -> Iterator[Read | Problem]:
    prepared = [_prepared(document, sites) for document in documents]
    contents = [one for one in prepared if isinstance(one, Content)]
    together = reader.read_together(contents) if len(contents) > 1 else None
    readings = iter(together) if together else (_read_alone(reader, one) for one in contents)
    for (capture, tags), page in zip(documents, prepared, strict=True):
        if isinstance(page, Content):
            reading = next(readings)
            page = reading if isinstance(reading, Problem) else examined(capture, page, reading)
        capture.html = capture.text = capture.pdf = None
        yield page if isinstance(page, Problem) else Read(page, tags)


class Examiners:
    """No process or thread starts until there is a document."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(WORKERS)
        self._readers: queue.SimpleQueue[Reader] = queue.SimpleQueue()
        for _ in range(WORKERS):
            self._readers.put(Reader(in_background=True))

    def _examine(self, documents: list[Document], sites: dict[str, Action]) -> list[Read | Problem]:
        reader = self._readers.get()
        try:
            return [*_examine(documents, sites, reader)]
        finally:
            self._readers.put(reader)

    def submit(self, document: Document, sites: Mapping[str, Action]) -> Future[Read | Problem]:
        rules = dict(sites)
        return self._pool.submit(lambda: self._examine([document], rules)[0])

    def submit_all(
        self, documents: list[Document], sites: Mapping[str, Action]
    ) -> Future[list[Read | Problem]]:
        """One worker reads them all, which spares the daemon an exchange for each."""
        return self._pool.submit(self._examine, documents, dict(sites))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for _ in range(WORKERS):
            self._readers.get().close()
