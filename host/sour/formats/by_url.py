"""Gathers a history's visits by URL, so that each page is judged, written and indexed once."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from sour.formats.entries import STILL_READING, Entry, Visited
from sour.formats.moments import EPOCH
from sour.formats.source import Source, Unreadable
from sour.model.kept import KeptVisit

_AT_ONCE = 1000
_MILLISECOND = timedelta(milliseconds=1)
_SORTING_SHARE = 0.2


def visited(rows: Iterable[tuple[Any, ...]]) -> Iterator[Visited]:
    """A row is a URL, a title, and a visit's id, milliseconds, arrival and origin."""
    for url, run in groupby(rows, key=itemgetter(0)):
        while part := list(islice(run, _AT_ONCE)):
            title = next(filter(None, (row[1] for row in reversed(part))), "")
            visits = [
                KeptVisit(uid, EPOCH + ms * _MILLISECOND, how, origin)
                for _, _, uid, ms, how, origin in part
            ]
            yield Visited(url, title, visits)


def sorted_by_url(source: Source, entries: Iterator[Entry]) -> Iterator[Entry]:
    """Through a scratch database, since a history may not fit in memory."""
    with (
        tempfile.TemporaryDirectory(dir=source.scratch) as folder,
        contextlib.closing(sqlite3.connect(Path(folder, "visits.db"))) as db,
    ):
        db.executescript(
            """pragma journal_mode = off; pragma synchronous = off;
            create table seen (url, title, uid, ms, how, origin)"""
        )
        broken, source.done = None, 0
        try:
            for number, entry in enumerate(entries):
                if not isinstance(item := entry.item, Visited):
                    yield entry
                    continue
                (visit,) = item.visits
                ms = (visit.at - EPOCH) // _MILLISECOND
                row = item.url, item.title, visit.id, ms, visit.how, visit.from_visit
                db.execute("insert into seen values (?, ?, ?, ?, ?, ?)", row)
                if not number % _AT_ONCE:
                    source.done = _SORTING_SHARE * source.read_share
                    yield Entry(entry.place, STILL_READING)
        except (
            Unreadable,
            EOFError,
        ) as error:  # What came before the damage is still worth having.
            broken = error
        (total,), done = db.execute("select count(*) from seen").fetchone(), 0
        for page in visited(db.execute("select * from seen order by url, ms")):
            done += len(page.visits)
            source.done = _SORTING_SHARE + (1 - _SORTING_SHARE) * done / total
            yield Entry("", page)
        if broken:
            raise broken
