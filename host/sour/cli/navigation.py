"""Commands that open pages."""

import click

import sour
from sour.cli.output import json_option, limit_option, plain, print_json
from sour.model.wording import counted


@click.command()
@click.argument("urls", nargs=-1)
@click.option("--query", help="Open this query's results.")
@limit_option
@json_option
def replay(urls: tuple[str, ...], query: str | None, limit: int, as_json: bool) -> None:
    """Open pages as a tab group in the connected browser."""
    with sour.connect() as library:
        replayed = library.replay(urls, query=query, limit=limit)
    if as_json:
        return print_json(replayed)
    return click.echo(f"Opened {counted(replayed.opened, 'tab')} in {plain(replayed.browser)}.")
