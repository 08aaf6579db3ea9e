"""Times SQLite's FTS5 in this process. It asks for every word, and mends no typo."""

import contextlib
import re
import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from bench.timing import latencies, seconds

_SEARCH = """select url, title, snippet(pages, 2, '[', ']', '…', 35) from pages
    where pages match ? order by rank limit 10"""


def time_fts5(task: dict[str, Any]) -> dict[str, Any]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(sqlite3.connect(Path(folder, "pages.db"))) as db,
    ):
        db.execute(
            "create virtual table pages using fts5 (url unindexed, title, text, tokenize = porter)"
        )

        def index() -> None:
            with db:
                db.executemany("insert into pages values (:url, :title, :text)", task["pages"])

        def search(query: str) -> list[Any]:
            every_word = " ".join(f'"{word}"' for word in re.findall(r"\w+", query))
            return db.execute(_SEARCH, [every_word]).fetchall()

        return {"import": seconds(index), "search": latencies(search, task["queries"])}
