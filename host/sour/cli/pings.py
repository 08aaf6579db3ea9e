"""Commands for pings and their lists."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_table, progress_bar
from sour.model.errors import SourError
from sour.model.wording import counted
from sour_schema.pings import MOST_LISTED, Discarded, ListFormat, Vocabulary


def _print_discarded(discarded: list[Discarded]) -> None:
    for one in discarded:
        click.echo(plain(f"Discarded {one.url}: {one.reason}"))


@click.command()
@click.argument("url")
@click.option("--to", metavar="SERVICE", help="Ping another person's `sour serve` instead.")
@click.option("--token", envvar="SOUR_PING_TOKEN", help="That service's token (SOUR_PING_TOKEN).")
@json_option
def ping(url: str, to: str | None, token: str | None, as_json: bool) -> None:
    """Fetch a FOAF, DOAP or SIOC document, or those that a page links to, and keep it."""
    if to:
        from sour.serve.remote import ping_service  # httpx is slow to import.

        outcome = ping_service(to, url, token or "")
    else:
        with sour.connect() as library:
            outcome = library.ping(url)
    if as_json:
        return print_json(outcome)
    for one in outcome.kept:
        click.echo(plain(f"Kept {one.url} ({', '.join(one.vocabularies)})"))
    return _print_discarded(outcome.discarded)


def _filters(limit: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    vocabularies = click.Choice(get_args(Vocabulary), case_sensitive=False)

    def add(command: Callable[..., None]) -> Callable[..., None]:
        for option in (
            click.option(
                "--limit", type=int, default=limit, help=f"At most this many ({limit:,})."
            ),
            click.option("--vocabulary", type=vocabularies, help="Only those that use it."),
            click.option("--since", help='An ISO time, or words such as "1 hour ago".'),
        ):
            command = option(command)
        return command

    return add


@click.group(invoke_without_command=True)
@_filters(1_000)
@json_option
@click.pass_context
def pings(context: click.Context, /, as_json: bool, **filters: Any) -> None:
    """List the pinged documents, the latest first; or export or import such a list."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.pings(**filters)
    if as_json:
        return print_json(found)
    if not found:
        return click.echo("No pings. Send one with `sour ping URL`.", err=True)
    rows = [(d.url, " ".join(d.vocabularies), f"{d.updated.astimezone():%F %H:%M}") for d in found]
    return print_table(["URL", "Vocabularies", "Updated"], rows)


@pings.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("--format", "form", type=click.Choice(get_args(ListFormat)), help="Or by its suffix.")
@_filters(MOST_LISTED)
def export_pings(file: Path | None, form: ListFormat | None, **filters: Any) -> None:
    """Write the list as JSON, XML or Atom, to a file or to the output."""
    from sour.formats.ping_lists import MEDIA_TYPES, write_list

    by_suffix = {f".{name}": name for name in MEDIA_TYPES}.get(file.suffix.lower() if file else "")
    with sour.connect() as library:
        found = library.pings(**filters)
    data = write_list(found, form or by_suffix or "json")
    if not file or str(file) == "-":
        return click.echo(data, nl=False)
    try:
        file.write_bytes(data)
    except OSError as error:
        raise SourError("storage", f"Cannot write {file} ({error.strerror}).") from error
    return click.echo(f"Wrote {counted(len(found), 'ping')} to {file}.")


@pings.command("import")
@click.argument("source", metavar="FILE_OR_URL")
@click.option("--fetch", is_flag=True, help="Ping each document, instead of believing the list.")
@json_option
def import_pings(source: str, fetch: bool, as_json: bool) -> None:
    """Take in a list of pings."""
    with sour.connect() as library, progress_bar("Importing") as report:
        result = library.import_pings(source, fetch=fetch, on_progress=report)
    if as_json:
        return print_json(result)
    _print_discarded(result.discarded)
    return click.echo(f"Added {counted(result.added, 'ping')}; {result.known:,} known already.")


@pings.command("bookmarklet")
@click.argument("service", required=False)
def print_bookmarklet(service: str | None) -> None:
    """Print a bookmark's address that pings the page in front, at `sour serve` or at SERVICE."""
    from sour.conceptualize.urls import canonical_url
    from sour.serve.access import DEFAULT_PORT, bookmarklet

    address = canonical_url(service or f"http://127.0.0.1:{DEFAULT_PORT}")
    click.echo(bookmarklet(address.rstrip("/")))
