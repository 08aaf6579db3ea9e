"""Commands that define and run actions."""

from typing import Any, get_args

import click

import sour
from sour.cli.output import json_option, print_json, print_table
from sour.model.wording import counted
from sour_schema.actions import Deed, When


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def actions(context: click.Context, as_json: bool) -> None:
    """List your actions, or add, run or remove one."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.actions()
    if as_json:
        return print_json(found)
    rows = [(a.name, a.when, a.query, f"{a.do} {a.value}".strip(), a.problem) for a in found]
    return print_table(("action", "when", "query", "does", "problem"), rows)


# Unknown options pass through, since a query may begin with a minus.
@actions.command(context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("query")
@click.argument("do", type=click.Choice(get_args(Deed)))
@click.argument("value", default="")
@click.option("--when", type=click.Choice(get_args(When)), default="insert", show_default=True)
def add(**rule: Any) -> None:
    """Add or replace an action on the pages of a query, or of class:NAME.

    VALUE is the tag, the FACET:TERM or class:NAME, the session, or the folder for Markdown notes.
    """
    with sour.connect() as library:
        library.define_action(**rule)


@actions.command()
@click.argument("name")
@click.argument("urls", nargs=-1)
@json_option
def run(name: str, urls: tuple[str, ...], as_json: bool) -> None:
    """Run an action now, on all its pages or on those of these that it matches."""
    with sour.connect() as library:
        done = library.run_action(name, urls)
    return print_json(done) if as_json else click.echo(f"Ran it on {counted(done.pages, 'page')}.")


@actions.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an action. What it has done stays."""
    with sour.connect() as library:
        library.remove_action(name)
