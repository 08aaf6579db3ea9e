"""Commands for replay, sessions and trails."""

from collections.abc import Callable
from typing import Any

import click

import sour
from sour.cli.output import json_option, limit_option, plain, print_json, print_page, print_table
from sour.model.wording import counted
from sour_schema.sessions import Session

_DEEPEST_INDENT = 12


def _page_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        click.option("--trail", type=int, metavar="ID", help="This trail's pages."),
        limit_option,
        click.option("--query", help="This query's results."),
        click.argument("urls", nargs=-1),
    ):
        command = option(command)
    return command


@click.command()
@click.option("--session", metavar="NAME", help="This session's pages.")
@click.option("--step", is_flag=True, help="Show them one after another in one tab.")
@click.option("--seconds", type=int, default=0, help="Step on by itself after this long.")
@_page_options
def replay(as_json: bool, **options: Any) -> None:
    """Open pages in the connected browser, as a tab group or one by one."""
    with sour.connect() as library:
        replayed = library.replay(**options)
    if as_json:
        return print_json(replayed)
    if options["step"] or options["seconds"]:
        done = f"Stepping through {counted(replayed.opened, 'page')}"
    else:
        done = f"Opened {counted(replayed.opened, 'tab')}"
    return click.echo(f"{done} in {plain(replayed.browser)}.")


def _report(session: Session, as_json: bool) -> None:
    if as_json:
        return print_json({"name": session.name, "tabs": session.tabs})
    return click.echo(f"{plain(session.name)}  ({counted(len(session.tabs), 'page')})")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def sessions(context: click.Context, as_json: bool) -> None:
    """List your sessions, or show or edit one."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.sessions()
    if as_json:
        return print_json([{"name": session.name, "tabs": session.tabs} for session in found])
    if found:
        print_table(("Session", "Pages"), [(session.name, len(session.tabs)) for session in found])
    else:
        click.echo("No sessions yet. Make one with `sour sessions save NAME URL...`.", err=True)
    return None


@sessions.command("show")
@click.argument("name")
@json_option
def show_session(name: str, as_json: bool) -> None:
    """List a session's pages."""
    with sour.connect() as library:
        session = library.session(name)
    if as_json:
        return _report(session, as_json)
    for tab in session.tabs:
        print_page(tab.title, tab.url, "")
    return None


@sessions.command()
@click.argument("name")
@click.option("--position", type=click.IntRange(1), help="Put or move them here; 1 is first.")
@_page_options
def save(name: str, position: int | None, as_json: bool, **pages: Any) -> None:
    """Add pages to a session, making it if it is new."""
    with sour.connect() as library:
        _report(library.save_session(name, position=position and position - 1, **pages), as_json)


@sessions.command()
@click.argument("name")
@click.argument("urls", nargs=-1, required=True)
@json_option
def remove(name: str, urls: tuple[str, ...], as_json: bool) -> None:
    """Take pages out of a session."""
    with sour.connect() as library:
        _report(library.remove_from_session(name, urls), as_json)


@sessions.command()
@click.argument("name")
@click.argument("new_name")
@json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a session another name."""
    with sour.connect() as library:
        _report(library.rename_session(name, new_name), as_json)


@sessions.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a session. Its pages stay in the library."""
    with sour.connect() as library:
        library.delete_session(name)
    click.echo(f"Deleted {plain(name)}.")


@click.command()
@click.argument("trail_id", metavar="[ID]", type=int, required=False)
@click.option("--before", help='Begun before this ISO time, or words such as "yesterday".')
@click.option("--limit", type=int, default=10, help="At most this many trails (10).")
@json_option
def trails(trail_id: int | None, before: str | None, limit: int, as_json: bool) -> None:
    """List your latest trails, or draw one as a tree."""
    with sour.connect() as library:
        one = None if trail_id is None else library.trail(trail_id)
        found = [one] if one else library.trails(limit, before=before)
    if as_json:
        return print_json(one or found)
    if not found:
        return click.echo("No trails yet. They are recorded as you browse.", err=True)
    if one:
        indented = [("· " * min(s.depth, _DEEPEST_INDENT) + s.title, s.url) for s in one.steps]
        return print_table((one.name, "URL"), indented)
    rows = [(t.id, f"{t.start.astimezone():%Y-%m-%d %H:%M}", len(t.steps), t.name) for t in found]
    return print_table(("ID", "Begun", "Pages", "Trail"), rows)
