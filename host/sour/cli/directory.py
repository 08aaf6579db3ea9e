"""Commands that publish and subscribe to directories, and that serve them."""

import contextlib
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

import sour
from sour.cli.output import json_option, plain, print_json, print_page, print_table
from sour.model.errors import SourError
from sour.model.home import Home
from sour.model.published import DIRECTORY_FILE, slug
from sour.model.wording import counted
from sour.serve.access import DEFAULT_PORT, token_of
from sour_schema.directory import ONLY_READ, DirectoryPreview, SubscribedDirectory

_OWN_PAGE = b'<meta name="generator" content="SOUR">'


def _print_subscribed(one: SubscribedDirectory) -> None:
    print_page(one.title, one.url, plain(f"{counted(one.entries, 'page')}  {one.problem}".strip()))


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def directory(context: click.Context, as_json: bool) -> None:
    """List the directories that you publish and subscribe to, or change them."""
    if context.invoked_subcommand:
        return None
    with sour.connect() as library:
        found = library.directories()
    if as_json:
        return print_json(found)
    for own in found.published:
        print_page(own.name, own.folder, f"published, {counted(own.entries, 'page')}")
    for one in found.subscribed:
        _print_subscribed(one)
    if not found.published and not found.subscribed:
        click.echo("No directories yet. See `sour directory --help`.", err=True)
    return None


def _print_preview(preview: DirectoryPreview) -> None:
    rows = [
        (
            *(one.url, one.title, one.class_),
            ", ".join(f"{value.term} {value.degree:g}" for value in one.facets),
            " ".join(one.links),
        )
        for one in preview.citations
    ]
    click.echo(plain(f"“{preview.title}”, in a folder called {slug(preview.name)}"), err=True)
    print_table(["URL", "Title", "Class", "Facets", "Links"], rows)
    for one in preview.withheld:
        click.echo(plain(f"Withheld {one.url}: {one.reason}"), err=True)
    if any(one.reason == ONLY_READ for one in preview.withheld):
        click.echo("Refresh the collection, or add --with-read to list such pages too.", err=True)


def _check_destination(folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()) and not (folder / DIRECTORY_FILE).is_file():
        raise SourError("bad_input", f"{folder} holds other files. Give a new or empty folder.")


def _copy_site(site: Path, folder: Path) -> None:
    """Pages of an earlier edition go, and any file that SOUR did not write stays."""
    try:
        files = {file.name: file.read_bytes() for file in site.iterdir()}
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("*.html"):
            if old.name not in files and _OWN_PAGE in old.read_bytes():
                old.unlink()
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise SourError(
            "storage", f"Cannot copy to {folder} ({error}). It is in {site}."
        ) from error


@directory.command()
@click.argument("collection")
@click.option("--title", help="If not the collection's name.")
@click.option("--leave-out", multiple=True, metavar="URL", help="A page to withhold.")
@click.option("--with-read", is_flag=True, help="Also pages that the robot has not fetched.")
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), help="Copy the site here.")
@click.option("--preview", "only_preview", is_flag=True, help="Show it, and publish nothing.")
@click.option("--yes", is_flag=True, help="Do not ask after the preview.")
@json_option
def publish(
    collection: str, to: Path | None, only_preview: bool, yes: bool, as_json: bool, **choices: Any
) -> None:
    """Preview a collection as a directory, then publish it."""
    if to:
        _check_destination(to)
    with sour.connect() as library:
        preview = library.preview_directory(collection, **choices)
        if not (as_json and yes) or only_preview:
            (print_json if as_json else _print_preview)(preview)
        if only_preview:
            return None
        if preview.citations and not yes:
            question = (
                f"This would make the {counted(len(preview.citations), 'page')} above public."
            )
            if not sys.stdin.isatty():
                raise click.ClickException(f"{question} Add --yes to do it.")
            click.confirm(f"{question} Go on?", abort=True, err=True)
        published = library.publish_directory(preview)
    if to:
        _copy_site(Path(published.folder), to)
    if as_json:
        return print_json(published)
    where = f"Copy {to or published.folder} to a web host, or run `sour serve`."
    return click.echo(f"Published {counted(published.entries, 'page')}. {where}", err=True)


@directory.command()
@click.argument("collection")
def withdraw(collection: str) -> None:
    """Stop publishing a directory. Copies elsewhere stay."""
    with sour.connect() as library:
        library.withdraw_directory(collection)
    click.echo(f"Withdrew {plain(collection)}.")


@directory.command()
@click.argument("url")
@json_option
def subscribe(url: str, as_json: bool) -> None:
    """Let another person's directory join your searches."""
    with sour.connect() as library:
        (print_json if as_json else _print_subscribed)(library.subscribe(url))


@directory.command()
@click.argument("url")
def unsubscribe(url: str) -> None:
    """Take a directory's entries out of the library."""
    with sour.connect() as library:
        library.unsubscribe(url)
    click.echo(f"Unsubscribed from {plain(url)}")


@directory.command()
@json_option
def refresh(as_json: bool) -> None:
    """Fetch the directories that you subscribe to now."""
    with sour.connect() as library:
        found = library.refresh_directories()
    if as_json:
        return print_json(found)
    for one in found:
        _print_subscribed(one)
    return None


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on (127.0.0.1).")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, help="0 takes any.")
@click.option("--name", "names", multiple=True, help="A host name that a proxy passes on.")
@click.option("--new-token", is_flag=True, help="Replace the token that pings need.")
@json_option
def serve(host: str, port: int, names: tuple[str, ...], new_token: bool, as_json: bool) -> None:
    """Take pings, and serve their lists and your published directories, until it is stopped."""
    from sour.serve.server import Server  # It loads the templates, which no other command needs.

    home = Home()
    sour.connect().close()  # A library that cannot open is better reported now.
    with Server(home, host, port, names) as server:
        token = token_of(home, renew=new_token)
        if as_json:
            click.echo(msgspec.json.encode({"url": server.url, "token": token}))
        else:
            reach = "this machine alone" if server.is_local else "the network, unencrypted"
            click.echo(f"Serving {server.url}/ to {reach}. Ctrl+C stops it.\nPing token: {token}")
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
