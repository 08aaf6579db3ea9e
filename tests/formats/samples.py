"""Small exports in each format, and short ways to read and import them."""

import contextlib
import gzip
import json
import sqlite3
from datetime import UTC, datetime

from sour.formats.detect import File, read_file
from sour.formats.entries import STILL_READING
from sour.model.home import Home
from sour_schema.exchange import Export, Import
from tests.support import Shelf

OTTERS, KELP, LOAF = (f"https://{name}.example/" for name in ("otters", "kelp", "loaf"))
MAY, JUNE = datetime(2016, 5, 19, 12, tzinfo=UTC), datetime(2019, 6, 1, 8, 30, 5, tzinfo=UTC)
MAY_S, JUNE_S = int(MAY.timestamp()), int(JUNE.timestamp())
NOTE = 'They "hold hands":\n- asleep\n\nAnd <float> & drift.'

NETSCAPE = f"""<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
  <DT><A HREF="place:sort=8">Most visited</A>
  <DT><H3 ADD_DATE="1">Nature</H3>
  <DD>A folder's own note
  <DL><p>
    <DT><H3>Sea &amp; shore</H3>
    <DL><p>
      <DT><A HREF="{OTTERS}?utm_source=x" ADD_DATE="{MAY_S}" TAGS="mammals,café life">Sea otters</A>
      <DD>They "hold hands":
- asleep

And &lt;float&gt; &amp; drift.
    </DL><p>
    <HR>
    <DT><A HREF="{KELP}" ADD_DATE="{JUNE_S}000">Kelp forests</A>
  </DL><p>
  <DT><A HREF="{LOAF}">A loaf</A>
</DL><p>
"""
POCKET_CSV = f"""title,url,time_added,tags,status
"Otters, à la mer",{OTTERS},{MAY_S},mammals|sea life,unread
Kelp,{KELP},{JUNE_S},,archive
"""


@contextlib.contextmanager
def new_shelf(folder):
    shelf = Shelf(Home(folder))
    try:
        yield shelf
    finally:
        shelf.library.close()


def chrome_time(moment):
    return (int(moment.timestamp()) + 11_644_473_600) * 10**6


def database(path, script, **tables):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.executescript(script)
        for name, rows in tables.items():
            db.executemany(f"insert into {name} values ({','.join('?' * len(rows[0]))})", rows)
    return path


def chromium_history(path, urls, visits):
    """A visit is its URL's number, its seconds after MAY, the visit before and its transition."""
    return database(
        path,
        """create table urls (id integer primary key, url, title);
        create table visits (id integer primary key, url, visit_time, from_visit, transition)""",
        urls=[(number, *row) for number, row in enumerate(urls, 1)],
        visits=[
            (number, url, chrome_time(MAY) + seconds * 10**6, origin, transition)
            for number, (url, seconds, origin, transition) in enumerate(visits, 1)
        ],
    )


def written(folder, content, name="export"):
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=1)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def items(path):
    found = [entry.item for _, entry in read_file(File(path, path.name, stays=True), path.parent)]
    return [item for item in found if item != STILL_READING]


def imported(shelf, *paths, **options):
    return shelf.library.answer(Import([*map(str, paths)], **options))


def counts(done):
    return done.added, done.present, done.skipped, done.failed


def exported(shelf, path, **options):
    shelf.library.answer(Export(str(path), **options))
    return path


def contents(shelf):
    """All that a library holds, in an order that does not depend on how it came to."""
    path = exported(shelf, shelf.home.root.with_suffix(".cbl.gz"))
    lines = gzip.decompress(path.read_bytes()).splitlines()
    path.unlink()
    return sorted(lines)
