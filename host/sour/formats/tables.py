"""Reads and writes CSV: Pocket's, Instapaper's, SOUR's own, and any with a column of URLs."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from sour.formats.entries import Entry, Problem, Saved, split_tags
from sour.formats.moments import read_moment
from sour.formats.source import NOT_UTF_8, Source, Unreadable, is_unicode

_COLUMNS = {
    "url": ("url", "href", "link", "address", "uri"),
    "title": ("title", "name"),
    "added": ("added", "timeadded", "dateadded", "adddate", "timestamp", "created", "date", "time"),
    "folder": ("folder", "folders", "status"),
    "tags": ("tags", "labels"),
    "note": ("note", "notes", "selection", "description", "excerpt"),
    "bookmark": ("bookmark",),
}
_HEADER = ("url", "title", "added", "folder", "tags", "note", "visits", "last_read", "bookmark")
_LINES_ABOVE_HEADER = 20
_FOLDERS = " / "
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
csv.field_size_limit(1 << 24)


class _Layout(NamedTuple):
    separator: str
    columns: dict[str, int]
    width: int


def _layout_of(line: str) -> _Layout | None:
    found = []
    for separator in ",;\t|":
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        columns = {
            field: names.index(name)
            for field, spellings in _COLUMNS.items()
            for name in reversed(spellings)
            if name in names
        }
        if "url" in columns:
            found.append(_Layout(separator, columns, len(cells)))
    return max(found, key=lambda layout: len(layout.columns), default=None)


def is_table(source: Source) -> bool:
    """Its header names a column of URLs and, unless it is named as CSV, one more."""
    least = 1 if source.suffix in (".csv", ".tsv") else 2
    layouts = map(_layout_of, source.start.replace("\0", "").splitlines()[:_LINES_ABOVE_HEADER])
    return any(
        layout and len(layout.columns) >= least and (least == 1 or layout.separator != "|")
        for layout in layouts
    )


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _tags(cell: str) -> tuple[str, ...]:
    try:
        return split_tags(json.loads(cell) if cell.startswith("[") else cell, "|,")
    except (ValueError, RecursionError):
        return split_tags(cell, "|,")


def _saved(row: list[str], layout: _Layout) -> Saved | Problem:
    if not is_unicode("".join(row)):
        return Problem(NOT_UTF_8)
    if any(cell.strip() for cell in row[layout.width :]):
        return Problem(f"it has more cells than the header; quote those with {layout.separator!r}")
    row += [""] * layout.width
    cells = dict.fromkeys(_COLUMNS, "")
    cells |= {field: _unguarded(row[column]).strip() for field, column in layout.columns.items()}
    if ":" not in cells["url"]:
        return Problem(f"{cells['url'][:40]!r} is not a URL; give all of it, from https:// on")
    try:
        added = read_moment(cells["added"])
    except ValueError as error:
        return Problem(str(error))
    folders = tuple(cells["folder"].split(_FOLDERS)) if cells["folder"] else ()
    filed = None if cells["bookmark"].lower() == "no" else folders
    return Saved(cells["url"], cells["title"], added, filed, _tags(cells["tags"]), cells["note"])


def read_table(source: Source) -> Iterator[Entry]:
    text, above, layout = source.text(), 0, None
    while not layout and (line := text.readline()):
        above, layout = above + 1, _layout_of(line)
    if not layout:
        raise Unreadable("it has no column named url")
    rows = csv.reader(text, delimiter=layout.separator, skipinitialspace=True, strict=True)
    while True:
        place = f"line {above + rows.line_num + 1}"
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield Entry(place, Problem(f"its quotes are not paired ({error})"))
            continue
        if "".join(row).strip() and not row[0].startswith("# "):
            yield Entry(place, _saved(row, layout))


class Row(NamedTuple):
    saved: Saved
    visits: int
    last_read: datetime | None


def _cells(row: Row) -> list[str]:
    saved = row.saved
    added, read = (at.isoformat(timespec="seconds") if at else "" for at in (saved.added, row[2]))
    tags = ", ".join(saved.tags)
    if _tags(tags) != saved.tags:
        tags = json.dumps(saved.tags, ensure_ascii=False)
    folder = _FOLDERS.join(saved.folders or ())
    marked = "no" if saved.folders is None else "yes"
    return [saved.url, saved.title, added, folder, tags, saved.note, str(row.visits), read, marked]


def table(rows: Iterable[Row]) -> Iterator[str]:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    yield "\ufeff" + ",".join(_HEADER) + "\r\n"  # Without the mark, Excel does not assume UTF-8.
    for row in rows:
        line = io.StringIO()
        # With every cell quoted, a spreadsheet that splits at semicolons finds no new cell.
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(
            f"'{cell}" if _FORMULA.match(cell) else cell for cell in _cells(row)
        )
        yield line.getvalue()
