"""One writer and a reader for each thread, on one SQLite file."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

_BUSY_SECONDS = 10
_READERS_SECONDS = 60


class Connections:
    def __init__(self, path: Path, *, durable: bool) -> None:
        self._path = path
        self._open: dict[sqlite3.Connection, threading.Thread] = {}
        self._readers = threading.local()
        self._writing = threading.RLock()
        self.writer = self._connect()
        self.writer.execute("pragma journal_mode = wal")
        self.writer.execute(f"pragma synchronous = {'full' if durable else 'normal'}")
        self.writer.execute("pragma fullfsync = on")
        self.writer.execute("pragma foreign_keys = on")
        self.writer.execute("pragma secure_delete = on")
        self.writer.execute(f"pragma journal_size_limit = {8 << 20}")

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _new_reader(self) -> sqlite3.Connection:
        """Each crawl has threads of its own, whose files and caches must not pile up."""
        for connection, thread in self._open.copy().items():
            if not thread.is_alive():
                self._open.pop(connection, None)
                connection.close()
        connection = self._connect()
        self._open[connection] = threading.current_thread()
        connection.execute("pragma query_only = on")
        return connection

    @property
    def _current(self) -> sqlite3.Connection:
        if not hasattr(self._readers, "connection"):
            self._readers.connection = self._new_reader()
        connection: sqlite3.Connection = self._readers.connection
        return connection

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Execute in this thread's transaction, if it is in one, and otherwise read."""
        return self._current.execute(sql, values)

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        self._current.executemany(sql, rows)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.run(sql, *values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        reader = self._current
        with self._writing:
            self._readers.connection = self.writer
            try:
                self.writer.execute("begin immediate")
                yield
                self.writer.execute("commit")
            finally:
                self._readers.connection = reader
                if self.writer.in_transaction:
                    self.writer.execute("rollback")

    @contextlib.contextmanager
    def in_bulk(self) -> Iterator[None]:
        """A large import touches pages all over the file, and is twice as quick with more room."""
        self._tune(cache_kib=32 << 10, log_pages=16_000)
        try:
            yield
        finally:
            self._tune(cache_kib=2000, log_pages=1000)

    def _tune(self, *, cache_kib: int, log_pages: int) -> None:
        with self._writing:
            self.writer.execute(f"pragma cache_size = -{cache_kib}")
            self.writer.execute(f"pragma wal_autocheckpoint = {log_pages}")

    def scrub(self) -> None:
        """Leave no byte of a deleted row in the file or its log.

        `secure_delete` alone misses the copies that rebalancing leaves in a page's free space.
        """
        with self._writing:
            self.writer.execute("vacuum")
        deadline = time.monotonic() + _READERS_SECONDS
        while not self._empty_log():
            if time.monotonic() > deadline:
                raise sqlite3.OperationalError("another program is reading the database")
            time.sleep(0.2)

    def _empty_log(self) -> bool:
        """SQLite keeps writers out while this waits for readers, so it waits only a moment."""
        with self._writing:
            self.writer.execute("pragma busy_timeout = 50")
            try:
                return not self.writer.execute("pragma wal_checkpoint(truncate)").fetchone()[0]
            finally:
                self.writer.execute(f"pragma busy_timeout = {_BUSY_SECONDS * 1000}")

    def relax(self) -> None:
        """Empty the caches of the connections, each of which grows to 2 MB."""
        with self._writing, contextlib.suppress(sqlite3.Error):  # They may have been closed.
            readers = [one for one, thread in self._open.copy().items() if thread.is_alive()]
            for connection in [self.writer, *readers]:
                connection.execute("pragma shrink_memory")

    def state(self, name: str) -> Any:
        return self.value("select value from state where name = ?", name)

    def set_state(self, name: str, value: object) -> None:
        self.run("replace into state values (?, ?)", name, value)

    def close(self) -> None:
        with self._writing:
            for connection in [*self._open, self.writer]:
                connection.close()
