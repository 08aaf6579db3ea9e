"""Commands for collections."""

import re
from typing import Any, get_args

import click

import sour
from sour.cli.output import json_option, limit_option, plain, print_json, print_table, progress_bar
from sour.cli.robot import delay_option, report
from sour.model.wording import counted
from sour_schema.collections import CollectionStatus, SourceKind

_HOURS = {"hourly": 1, "daily": 24, "weekly": 168, "monthly": 720, "never": None}


def _schedule(one: CollectionStatus) -> str:
    if not one.every_hours:
        return "on request"
    return f"every {counted(one.every_hours, 'hour')}" + ", but not here" * (not one.scheduled)


def _show(one: CollectionStatus, as_json: bool) -> None:
    if as_json:
        return print_json(one)
    click.echo(f"{plain(one.name)}  ({counted(one.pages, 'page')}, refreshed {_schedule(one)})")
    for line in filter(None, (one.description, one.outcome)):
        click.echo(plain(line))
    rows = [(s.url, s.kind, s.pages, "not approved here" * (not s.approved)) for s in one.sources]
    return print_table(("source", "kind", "pages", ""), rows) if rows else None


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def collections(context: click.Context, as_json: bool) -> None:
    """List your collections of trusted sources, or show or edit one."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.collections()
    if as_json:
        return print_json(found)
    if not found:
        return click.echo("None yet. Make one with `sour collections add NAME URL...`.", err=True)
    rows = [(one.name, len(one.sources), one.pages, _schedule(one)) for one in found]
    return print_table(("name", "sources", "pages", "refreshed"), rows)


@collections.command("show")
@click.argument("name")
@json_option
def show_collection(name: str, as_json: bool) -> None:
    """List a collection's sources."""
    with sour.connect() as library:
        _show(library.collection(name), as_json)


@collections.command()
@click.argument("name")
@click.argument("sources", metavar="[URL|FOLDER]...", nargs=-1)
@click.option("--kind", type=click.Choice(get_args(SourceKind)), help="If not a site or a folder.")
@click.option("--depth", type=click.IntRange(0, 10_000), help="Links to follow in a row.")
@click.option("--max-pages", type=click.IntRange(1, 100_000), help="At most, of each source.")
@click.option("--description")
@json_option
def add(name: str, sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Add sources to a collection, making it if it is new. `refresh` fetches them."""
    with sour.connect() as library:
        _show(library.add_sources(name, *sources, **options), as_json)


@collections.command()
@click.argument("name")
@click.argument("sources", metavar="URL|FOLDER...", nargs=-1, required=True)
@click.option("--suggested", is_flag=True, help="Turn down these suggestions.")
@json_option
def remove(name: str, sources: tuple[str, ...], suggested: bool, as_json: bool) -> None:
    """Take sources out of a collection. Their pages stay in the library."""
    with sour.connect() as library:
        _show(library.remove_sources(name, *sources, suggested=suggested), as_json)


@collections.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a collection. Its pages stay in the library."""
    with sour.connect() as library:
        library.delete_collection(name)
    click.echo(f"Deleted {plain(name)}.")


@collections.command()
@click.argument("name")
@delay_option
@json_option
def refresh(name: str, delay: float | None, as_json: bool) -> None:
    """Fetch what is new or changed in a collection's sources."""
    with sour.connect() as library, progress_bar("Refreshing") as progress:
        done = library.refresh_collection(name, delay=delay, on_progress=progress)
    report(done, as_json)


@collections.command()
@click.argument("name")
@click.argument("every")
@json_option
def schedule(name: str, every: str, as_json: bool) -> None:
    """Refresh it on this machine: hourly, daily, weekly, monthly, never, or like 6h or 3d."""
    span = re.fullmatch(r"([1-9]\d{0,3})([hd]?)", every)
    if not span and every not in _HOURS:
        raise click.UsageError(f"Give {', '.join(_HOURS)}, or a time like 6h or 3d.")
    hours = int(span[1]) * (24 if span[2] == "d" else 1) if span else _HOURS[every]
    with sour.connect() as library:
        _show(library.schedule_collection(name, hours), as_json)


@collections.command()
@click.argument("name")
@limit_option
@json_option
def suggest(name: str, limit: int, as_json: bool) -> None:
    """List the sites that a collection's pages link to, with the reason for each."""
    with sour.connect() as library:
        found = library.suggest_sources(name, limit)
    if as_json:
        return print_json(found)
    if not found:
        return click.echo("Its pages link to nothing new. Refresh it first.", err=True)
    return print_table(("source", "why"), [(one.url, one.reason) for one in found])


@collections.command()
@click.argument("name")
@click.argument("file", type=click.Path(readable=False))
@click.option("--no-text", is_flag=True, help="Only the list of sources.")
@json_option
def share(name: str, file: str, no_text: bool, as_json: bool) -> None:
    """Write a collection as CBL, for `sour import`. It holds no visits and no notes."""
    with sour.connect() as library:
        done = library.share_collection(name, file, texts=not no_text)
    if as_json:
        return print_json(done)
    return click.echo(f"Wrote its sources and {counted(done.pages, 'page')} to {plain(file)}.")
