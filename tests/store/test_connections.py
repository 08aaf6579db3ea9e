"""Readers neither pile up nor keep a capture waiting."""

import contextlib
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from sour.store.database import open_database, storage_error
from sour.store.reading_only import read_only


@pytest.fixture
def db(home):
    with contextlib.closing(open_database(home)) as db:
        yield db


def test_the_readers_of_ended_threads_are_closed(db):
    def files_after(threads):
        for _ in range(threads):
            thread = threading.Thread(target=db.state, args=["library_id"])
            thread.start()
            thread.join()
        return len(psutil.Process().open_files())

    assert files_after(2) >= files_after(20)


def test_writing_goes_on_while_a_scrub_waits_for_a_reader(db, home):
    with ThreadPoolExecutor(1) as pool:
        with read_only(home.database) as other:
            other.execute("begin")
            other.execute("select * from state").fetchall()
            scrub = pool.submit(db.scrub)
            time.sleep(0.5)
            start = time.monotonic()
            with db.transaction():
                db.set_state("written", 1)
            assert time.monotonic() - start < 5 and not scrub.done()
        scrub.result()
    assert not home.database.with_name("library.db-wal").read_bytes()


def test_a_file_that_cannot_be_written_is_not_blamed_on_a_full_disk(db, home):
    with read_only(home.database) as other, pytest.raises(sqlite3.Error) as caught:
        other.execute("delete from state")
    assert "yours to write to" in storage_error(caught.value, home.database).message
