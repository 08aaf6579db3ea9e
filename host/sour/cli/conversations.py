"""Commands for conversations and for tracked URLs."""

import sys

import click

import sour
from sour.cli.output import json_option, plain, print_json, print_page, print_table, progress_bar
from sour.model.wording import counted
from sour_schema.conversations import Voice


def _print_voices(kind: str, heading: str, voices: list[Voice], total: int) -> None:
    rows = [
        (one.url, one.title, f"{one.date.astimezone():%Y-%m-%d}" if one.date else "", one.sentence)
        for one in voices
    ]
    if not sys.stdout.isatty():
        return print_table([], [(kind, *row) for row in rows])
    if voices:
        count = f"{len(voices):,} of {total:,}" if total > len(voices) else f"{total:,}"
        click.secho(f"\n{heading} ({count})", underline=True)
    for url, title, day, sentence in rows:
        print_page(title, url, plain(f"{day}  {sentence}".strip()))
    return None


@click.command()
@click.argument("url")
@click.option("--limit", type=int, default=50, help="At most this many pages of each kind (50).")
@click.option("--offset", type=int, default=0, help="Pass over this many of each kind.")
@json_option
def conversation(url: str, limit: int, offset: int, as_json: bool) -> None:
    """Show who talks about a URL, what it talks about, and what else is on its site."""
    with sour.connect() as library:
        found = library.conversation(url, limit, offset=offset)
    if as_json:
        return print_json(found)
    if sys.stdout.isatty():
        way = " > ".join(step.title or step.url for step in found.way_here[:-1])
        print_page(found.title, found.url, way and plain(f"You came by {way}"))
    _print_voices("inbound", "Talked about by", found.inbound, found.inbound_total)
    _print_voices("outbound", "Talks about", found.outbound, found.outbound_total)
    _print_voices("same_site", f"Also on {found.site}", found.same_site, found.same_site_total)
    _print_voices("neighbour", "Others on its host", found.neighbours, len(found.neighbours))
    if not (found.inbound_total or found.outbound_total or found.same_site_total):
        click.echo(
            "Nothing in the library links to it. `sour track` tells when one does.", err=True
        )
    return None


@click.command()
@click.argument("url", required=False)
@click.option("--stop", is_flag=True, help="Stop tracking it.")
@json_option
def track(url: str | None, stop: bool, as_json: bool) -> None:
    """Track a URL for new sources and changes, or list those that are tracked."""
    if stop and not url:
        raise click.UsageError("Give the URL to stop tracking.")
    with sour.connect() as library:
        name = url and library.track(url, stop=stop)
        tracked = library.tracked()
    if as_json:
        return print_json(tracked)
    if name:
        return click.echo(f"{'No longer tracking' if stop else 'Tracking'} {plain(name)}")
    for one in tracked:
        print_page(one.title, one.url, f"{counted(one.sources, 'source')}, {one.unread:,} unread")
    if not tracked:
        click.echo("Nothing is tracked yet. Start with `sour track URL`.", err=True)
    return None


@click.command()
@click.argument("url", required=False)
@click.option("--check", is_flag=True, help="Fetch the tracked pages first.")
@click.option("--all", "with_read", is_flag=True, help="Also those that are marked as read.")
@click.option("--mark-read", is_flag=True, help="Then mark all up to now as read.")
@click.option("--limit", type=int, default=100, help="At most this many updates (100).")
@json_option
def updates(
    url: str | None, check: bool, with_read: bool, mark_read: bool, limit: int, as_json: bool
) -> None:
    """List the unread updates of every tracked URL, or of one."""
    with sour.connect() as library:
        with progress_bar("Checking") as report:
            problems = library.check_tracked(report) if check else {}
        found = library.updates(url, limit, with_read=with_read)
        if mark_read and found:
            library.mark_updates_read(url, until=found[0].at)
    for page, problem in problems.items():
        click.echo(plain(f"Not checked: {page}: {problem}"), err=True)
    if as_json:
        return print_json(found)
    for one in found:
        what = "changed" if one.kind == "change" else f"links to {one.tracked_url}"
        detail = f"{one.at.astimezone():%Y-%m-%d %H:%M}  {what}  {one.detail}"
        print_page(one.title, one.url, plain(detail.strip()))
    if not found:
        click.echo("No updates." if with_read else "No unread updates.", err=True)
    return None
