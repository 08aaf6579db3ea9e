"""Commands that fill the library and look after the daemon."""

import contextlib
import sys
from collections.abc import Iterator

import click

import sour
from sour.cli.output import json_option, plain, print_fields, print_json
from sour.client.connection import OnProgress
from sour.client.launch import stop_daemon
from sour.model.home import Home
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


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show what the library holds and what the daemon is doing."""
    with sour.connect() as library:
        now = library.status()
    if as_json:
        return print_json(now)
    print_fields(
        {
            "pages": f"{now.pages:,}",
            "visits": f"{now.visits:,}",
            "capture": "paused" if now.paused else "on",
            "browsers": ", ".join(now.browsers) or "none connected",
            "model": now.model or "none: searching by words and links",
            "waiting for the index": now.waiting_for_index or "",
            "waiting for the model": now.waiting_for_model or "",
            "folder": now.home,
            "version": now.version,
        }
    )
    for warning in now.warnings:
        click.secho(f"Warning: {warning}", fg="yellow", err=True)
    return None


@click.command()
def stop() -> None:
    """Stop the daemon. An open browser or the next command starts it again."""
    click.echo("Stopped." if stop_daemon(Home()) else "The daemon is not running.")
