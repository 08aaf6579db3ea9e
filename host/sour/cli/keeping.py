"""Commands that look after the daemon."""

import click

import sour
from sour.cli.output import json_option, print_fields, print_json
from sour.client.launch import stop_daemon
from sour.model.home import Home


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
            "waiting for facets": now.waiting_for_facets or "",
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
