"""Commands that take a library in and out of files."""

import contextlib
import sys
from collections.abc import Iterator

import click

import sour
from sour.cli.output import json_option, plain, print_json
from sour.client.connection import OnProgress
from sour.model.wording import counted


@contextlib.contextmanager
def _progress_bar(label: str) -> Iterator[OnProgress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda fraction: bar.update(task, completed=fraction)


@click.command("import")
@click.argument("paths", nargs=-1, required=True)
@json_option
def import_(paths: tuple[str, ...], as_json: bool) -> None:
    """Import CBL files, plain or gzipped."""
    with sour.connect() as library, _progress_bar("Importing") as on_progress:
        done = library.import_files(*paths, on_progress=on_progress)
    if as_json:
        print_json(done)
    else:
        click.echo(
            f"{done.added:,} added, {done.present:,} already present, "
            f"{done.skipped:,} skipped as private, {done.failed:,} failed."
        )
    if done.failed:
        for problem in done.problems[1:]:
            click.echo(plain(problem), err=True)
        raise click.ClickException(
            f"{plain(done.problems[0])} The rest is imported: "
            f"mend {counted(done.failed, 'line')} and import again."
        )
