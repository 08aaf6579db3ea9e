"""Prints results, for people and for programs."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

import click
import msgspec

from sour.model.names import one_line

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option("--limit", type=int, default=10, help="At most this many pages (10).")

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def plain(text: str) -> str:
    """Text from a page, without the characters that would command the terminal."""
    return _CONTROLS.sub("", text)


def _cell(value: object) -> str:
    return one_line(plain("" if value is None else str(value)))


def _print_row(row: Sequence[object]) -> None:
    click.echo("\t".join(map(_cell, row)))


def print_page(title: str, url: str, detail: str) -> None:
    """In a pipe it is one line, with tabs between the URL, the title and the detail."""
    if not sys.stdout.isatty():
        return _print_row((url, title, click.unstyle(detail)))
    click.secho(plain(title or url), bold=True)
    click.secho(f"  {plain(url)}", dim=True)
    return click.echo(f"  {detail}") if detail else None


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned in a terminal. In a pipe it has tabs between cells, and no header."""
    if not sys.stdout.isatty():
        for row in rows:
            _print_row(row)
        return
    from rich.console import Console  # Slow to import, and a pipe does not need it.
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(Text(name), overflow="fold") for name in header), box=None, pad_edge=False
    )
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    Console().print(table)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda fraction: bar.update(task, completed=fraction)


def print_fields(fields: dict[str, object]) -> None:
    width = max(map(len, fields))
    for name, value in fields.items():
        if value not in ("", None):
            click.echo(f"{name:<{width}}  {plain(str(value))}")
