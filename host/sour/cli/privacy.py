"""Commands that control what is kept."""

import sys

import click

import sour
from sour.cli.output import json_option, print_json
from sour.model.wording import counted
from sour_schema.results import Action, Forgotten

_ACTIONS: dict[str, Action | None] = {
    "allow": "allow",
    "block": "block",
    "address-only": "address_only",
    "remove": None,
}


def _described(forgotten: Forgotten) -> str:
    return f"{counted(forgotten.pages, 'page')} and {counted(forgotten.visits, 'visit')}"


@click.command()
@click.argument("urls", nargs=-1)
@click.option("--site", help="A host name, with its subdomains.")
@click.option("--query", help="Every page that has all of this query's words.")
@click.option("--since", help='An ISO time, or words such as "1 hour ago".')
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def forget(
    urls: tuple[str, ...],
    site: str | None,
    query: str | None,
    since: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Erase pages from every file. All conditions given must hold."""
    with sour.connect() as library:
        if not yes:
            found = library.forget(urls, site=site, query=query, since=since, count_only=True)
            if found.pages or found.visits:
                question = f"This would erase {_described(found)} for good."
                if not sys.stdin.isatty():
                    raise click.ClickException(f"{question} Add --yes to do it.")
                click.confirm(f"{question} Go on?", abort=True, err=True)
        forgotten = library.forget(urls, site=site, query=query, since=since)
    if as_json:
        return print_json(forgotten)
    return click.echo(f"Forgot {_described(forgotten)}.")


@click.command()
def pause() -> None:
    """Stop capturing, in every browser."""
    with sour.connect() as library:
        library.set_paused(True)
    click.echo("Paused. `sour resume` starts capture again.")


@click.command()
def resume() -> None:
    """Capture again after a pause."""
    with sour.connect() as library:
        library.set_paused(False)
    click.echo("Capturing.")


@click.command()
@click.argument("action", type=click.Choice(list(_ACTIONS)), required=False)
@click.argument("site", required=False)
@json_option
def rules(action: str | None, site: str | None, as_json: bool) -> None:
    """List your rules for sites, or set or remove one."""
    if action and not site:
        raise click.UsageError(f"Name the site, as in `sour rules {action} example.org`.")
    with sour.connect() as library:
        current = library.set_rule(site, _ACTIONS[action]) if action and site else library.rules()
        if as_json:
            return print_json(current)
        for name, rule in sorted(current.sites.items()):
            click.echo(f"{rule.replace('_', '-'):<12}  {name}")
        if action == "block" and (kept := library.forget(site=site, count_only=True)).pages:
            click.echo(f"The library still holds {_described(kept)} of it.")
            click.echo(f"To erase them: sour forget --site {site}")
    return None
